package ratings

import (
	"math"
	"slices"
	"strings"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// idRows is the fewest rows in which a column with any name can be told to be an id.
const idRows = 20

// What R, readr, pandas, Polars and DuckDB call a first column with no header.
var unnamedHeaders = []string{"", "X", "...1", "Unnamed: 0", "column_0", "column0", "__index_level_0__", "__UNNAMED__0"}

func named(name string, candidates ...string) bool {
	return slices.Contains(candidates, labels.Fold(labels.Clean(name)))
}

func hasIDName(name string) bool {
	folded := labels.Fold(labels.Clean(name))
	return named(name, "item", "id", "unit", "document") ||
		slices.ContainsFunc([]string{"_id", " id", ".id"}, func(end string) bool { return strings.HasSuffix(folded, end) })
}

// checkRoles refuses a column that is not a coder's: an id, or a count of equal rows.
func (g *grid) checkRoles(job *work.Job, argument string, remarks *fault.Remarks) error {
	const override = "If it is a coder, list the coders' columns as `coder` in hr_ratings()."
	if err := g.checkIDs(job, argument, override); err != nil {
		return err
	}
	for coder, name := range g.names {
		switch {
		case named(name, "item", "id", "unit", "document", "item_id"):
			if slices.ContainsFunc(g.names, func(other string) bool {
				return named(strings.TrimSuffix(other, "_id"), "coder", "rater", "annotator", "worker", "label")
			}) {
				return fault.Setting("`%s` has the columns %s, so it seems to have a row per label, not a column per coder. "+
					"Read it with hr_ratings() and the \"long\" layout. %s", argument, fault.List(g.names), override)
			}
			remarks.Warn("The column %s is counted as a coder, though it is named like an id. If it is one, name it as `item` in hr_ratings().", fault.Quote(name))
		case coder == len(g.names)-1 && coder > 1 && named(name, "n", "count", "freq", "frequency", "len") && g.countsRows(job, coder):
			return fault.Setting("The column %s of `%s` seems to count the rows, since no two are otherwise equal. "+
				"Name it as `count` in hr_ratings(). %s", fault.Column(name), argument, override)
		}
	}
	return nil
}

func (g *grid) checkIDs(job *work.Job, argument, override string) error {
	if slices.ContainsFunc(g.counts, func(count int64) bool { return count > 1 }) {
		return nil
	}
	// How many columns use each label, and the last of them (+ 1).
	users, lastUser := make([]int32, g.scale.Len()), make([]int32, g.scale.Len())
	for coder, recode := range g.recode {
		job.Check()
		for _, label := range recode {
			if label != data.Missing && lastUser[label] != int32(coder+1) {
				users[label], lastUser[label] = users[label]+1, int32(coder+1)
			}
		}
	}
	clear(lastUser)
	for coder, name := range g.names {
		filled, own, idLike, repeats := 0, 0, true, false
		for row := 0; row < g.rows && !repeats; row++ {
			job.Tick(row)
			if label := g.label(row, coder); label != data.Missing {
				repeats, lastUser[label] = lastUser[label] == int32(coder+1), int32(coder+1)
				number := g.scale.Numbers[label]
				idLike = idLike && (math.IsNaN(number) || number == math.Trunc(number))
				if filled++; users[label] == 1 {
					own++
				}
			}
		}
		if repeats || filled == 0 {
			continue
		}
		unnamed := coder == 0 && slices.Contains(unnamedHeaders, name) && !slices.Contains(g.names, "Y")
		if hasIDName(name) || idLike && (unnamed || filled >= idRows && 2*(g.scale.Len()-own) < filled) {
			return fault.Setting("The column %s of `%s` looks like an id, not a rating: it has no value twice. "+
				"Remove it, or name it as `item` in hr_ratings(). %s", fault.Column(name), argument, override)
		}
	}
	return nil
}

// countsRows tells whether a last column holds whole numbers beside rows that all differ.
func (g *grid) countsRows(job *work.Job, last int) bool {
	var known distinct.Set
	key := make([]int32, last)
	for row := range g.rows {
		job.Tick(row)
		for coder := range key {
			key[coder] = g.label(row, coder)
		}
		label := g.label(row, last)
		if _, isNew := known.Add(distinct.View(key)); !isNew || label == data.Missing || g.scale.Numbers[label] != math.Trunc(g.scale.Numbers[label]) {
			return false
		}
	}
	// With many coders all rows differ by chance.
	return g.counts == nil && last < 10
}
