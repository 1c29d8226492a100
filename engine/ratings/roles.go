package ratings

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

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
	if err := g.checkIDs(job, argument, override, remarks); err != nil {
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

func (g *grid) checkIDs(job *work.Job, argument, override string, remarks *fault.Remarks) error {
	if slices.ContainsFunc(g.counts, func(count int64) bool { return count > 1 }) {
		return nil
	}
	for coder, name := range g.names {
		unnamed := coder == 0 && slices.Contains(unnamedHeaders, name) && !slices.Contains(g.names, "Y")
		filled := g.allDifferent(job, coder, !hasIDName(name))
		numbered := filled == g.rows && g.numbersRows(coder)
		if filled > 0 && (hasIDName(name) || unnamed || filled >= idRows && g.othersUseUnder(job, coder, (filled+1)/2)) || numbered && namesCases(name) {
			return fault.Setting("The column %s of `%s` looks like an id, not a rating: it has no value twice. "+
				"Remove it, or name it as `item` in hr_ratings(). %s", fault.Column(name), argument, override)
		}
		if numbered && coder == 0 && g.rows >= idRows/2 && len(g.names) > 2 && !g.followsRows(1) {
			remarks.Warn("The column %s is counted as a coder, though it just numbers the rows. If it is an id, name it as `item` in hr_ratings().", fault.Quote(name))
		}
	}
	return nil
}

// namesCases tells a name that a rater could have too, such as "patient".
func namesCases(name string) bool {
	folded := strings.TrimRight(labels.Fold(labels.Clean(name)), "s")
	return strings.HasSuffix(folded, "id") || slices.Contains([]string{
		"subject", "participant", "patient", "person", "case", "target", "sample", "specimen", "respondent", "student", "study", "paper", "row", "index", "no", "nr", "number", "#",
	}, folded)
}

// numbersRows tells whether a column counts up by one from row to row.
func (g *grid) numbersRows(coder int) bool {
	for row := 1; row < g.rows; row++ {
		if g.scale.Numbers[g.label(row, coder)] != g.scale.Numbers[g.label(row-1, coder)]+1 {
			return false
		}
	}
	return g.rows >= 5
}

// followsRows tells whether a column rises with the rows, or ranks them, as a rater's beside a first
// rater with 1, 2, 3 and so on would.
func (g *grid) followsRows(coder int) bool {
	var rows, scores []float64
	for row := range g.rows {
		if label := g.label(row, coder); label != data.Missing {
			rows, scores = append(rows, float64(row)), append(scores, g.scale.Numbers[label])
		}
	}
	return floats.Sum(scores) == float64(g.rows)*float64(g.rows+1)/2 || stat.Correlation(rows, scores, nil) > 0.7
}

// allDifferent counts a column's labels. It is 0 if one stands twice or, with noFractions, is a fraction.
func (g *grid) allDifferent(job *work.Job, coder int, noFractions bool) int {
	var seen distinct.Set
	for row := range g.rows {
		job.Tick(row)
		if label := g.label(row, coder); label != data.Missing {
			_, fraction := math.Modf(g.scale.Numbers[label])
			if _, isNew := seen.Add(distinct.View([]int32{label})); !isNew || noFractions && math.Abs(fraction) > 0 {
				return 0
			}
		}
	}
	return seen.Len()
}

func (g *grid) othersUseUnder(job *work.Job, coder, labels int) bool {
	used := map[int32]bool{data.Missing: true}
	for other, recode := range g.recode {
		for i := 0; other != coder && i < len(recode) && len(used) <= labels; i++ {
			job.Tick(i)
			used[recode[i]] = true
		}
	}
	return len(used) <= labels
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
