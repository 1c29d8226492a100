package ratings

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

func (r *reader) table() (*Ratings, error) {
	if err := r.forbid("coder", "label", "count"); err != nil {
		return nil, err
	}
	side, err := r.column("item", r.Item)
	if r.Item == "" {
		side, err = r.rowNames()
	}
	if err != nil {
		return nil, err
	}
	names, columns, err := r.rest()
	if err != nil {
		return nil, err
	}
	var rowNames []string
	switch {
	case side != nil:
		rowNames = side.Strings()
	case len(columns) > 1 && namesRows(&columns[0], names):
		rowNames, names, columns = columns[0].Strings(), names[1:], columns[1:]
	case len(columns) == r.rows:
		rowNames = names
		r.remarks.Note("The rows of the count table have no names, and were taken to be in the order of its columns.")
	}
	if rowNames == nil || len(columns) == 0 {
		return nil, fault.Setting("`%s` has %d row(s) with no names and %d column(s). A count table needs row names, "+
			"or a column of them named as `item`, and a column of counts per label.", r.Argument, r.rows, len(columns))
	}
	cells, err := r.cellCounts(names, columns)
	if err != nil {
		return nil, err
	}
	if last := rowNames[r.rows-1]; isTotal(last) && lastRowAddsUp(cells) {
		return nil, totals(last)
	}

	r.options.Listed = true
	sides := []data.Column{data.TextColumn(rowNames...), data.TextColumn(names...)}
	g, err := newGrid(r.job, []string{"the row names", "the column names"}, sides, nil, r.options, 0, &r.remarks)
	if err != nil {
		return nil, err
	}
	if err := matchSides(g, &r.remarks); err != nil {
		return nil, err
	}
	g.names = []string{cmp.Or(r.Data.RowTitle, "x"), cmp.Or(r.Data.ColumnTitle, "y")}
	g.codes, g.rows = make([][]int32, 2), 0
	var total int64
	for column, counts := range cells {
		r.job.Check()
		for row, count := range counts {
			if count > 0 {
				g.codes[0], g.codes[1] = append(g.codes[0], int32(row)), append(g.codes[1], int32(column))
				g.counts, g.rows = append(g.counts, count), g.rows+1
			}
			if total += count; total > MostItems {
				return nil, tooManyItems()
			}
		}
	}
	return g.ratings(r.job, nil, &r.remarks), nil
}

// namesRows tells whether a table's first column holds row names, not counts.
func namesRows(first *data.Column, header []string) bool {
	isWord := func(text string) bool {
		_, isNumber := data.ParseNumber(labels.Clean(text))
		return !isNumber && labels.Clean(text) != ""
	}
	cells := first.Strings()
	if slices.ContainsFunc(cells, isWord) {
		return true
	}
	// Numbers could be counts. They are names only under a header that is no number, and if one side's
	// names are all among the other's.
	within := func(some, all []string) bool {
		known := map[string]bool{}
		for _, name := range all {
			known[skeleton(labels.Key(data.TextValue(name)))] = true
		}
		return !slices.ContainsFunc(some, func(name string) bool { return !known[skeleton(labels.Key(data.TextValue(name)))] })
	}
	return (header[0] == "" || isWord(header[0])) && (within(cells, header[1:]) || within(header[1:], cells))
}

func lastRowAddsUp(cells [][]int64) bool {
	return !slices.ContainsFunc(cells, func(column []int64) bool {
		var sum int64
		for _, count := range column {
			sum += count
		}
		return sum != 2*column[len(column)-1]
	})
}

// skeleton is what survives of a name when a file reader makes it a valid identifier.
func skeleton(name string) string {
	kept := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
	if rest := strings.TrimPrefix(kept, "X"); rest != "" && unicode.IsDigit(rune(rest[0])) {
		kept = rest
	}
	return labels.Fold(kept)
}

// matchSides refuses row and column names that are meant to match and do not.
func matchSides(g *grid, remarks *fault.Remarks) error {
	sides := make([]int, g.scale.Len()) // bit 0 for the rows, bit 1 for the columns
	for side, recode := range g.recode {
		for _, label := range recode {
			if label == data.Missing {
				continue
			}
			if sides[label]&(1<<side) != 0 {
				return fault.Setting("%s stands twice among %s of the count table; list each label once.", fault.Quote(g.scale.Name(int(label))), g.names[side])
			}
			sides[label] |= 1 << side
		}
	}
	var only [4][]int32
	for label, side := range sides {
		only[side] = append(only[side], int32(label))
	}
	rowOnly, columnOnly, both := only[1], only[2], only[3]
	const advice = "Spell them alike; in R, read the file with check.names = FALSE."
	skeletons := map[string]int32{}
	for _, label := range rowOnly {
		skeletons[skeleton(g.scale.Name(int(label)))] = label
	}
	for _, label := range columnOnly {
		if twin, ok := skeletons[skeleton(g.scale.Name(int(label)))]; ok && !g.scale.AllNumbers() {
			return fault.Setting("The row %s and the column %s of the count table seem to be one label. %s", g.scale.Quote([]int32{twin}), g.scale.Quote([]int32{label}), advice)
		}
	}
	if both == nil {
		return fault.Setting("The rows (%s) and columns (%s) of the count table have no name in common. %s", g.scale.Quote(rowOnly), g.scale.Quote(columnOnly), advice)
	}
	if rowOnly != nil && columnOnly != nil {
		remarks.Warn("Only the rows of the count table have %s, and only its columns have %s. They are counted as different labels.", g.scale.Quote(rowOnly), g.scale.Quote(columnOnly))
	}
	return nil
}
