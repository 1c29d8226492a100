package ratings

import (
	"slices"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

func (r *reader) counts() (*Ratings, error) {
	if err := r.forbid("coder", "label"); err != nil {
		return nil, err
	}
	ids, counts, err := r.itemRows()
	if err != nil {
		return nil, err
	}
	names, columns, err := r.rest()
	if err != nil {
		return nil, err
	}
	if len(columns) == 0 {
		return nil, fault.Setting("`%s` has no column of counts; the counts layout has one per category.", r.Argument)
	}
	if r.Item == "" {
		g, err := newGrid(r.job, names, columns, counts, labels.Options{}, 0, &fault.Remarks{})
		if err == nil {
			err = g.checkIDs(r.job, r.Argument, "If it is a category, add a column of ids and name that as `item`.", &fault.Remarks{})
		}
		if err != nil {
			return nil, err
		}
	}
	cells, err := r.cellCounts(names, columns)
	if err != nil {
		return nil, err
	}
	r.options.Listed = true
	built := &Ratings{Start: make([]int32, r.rows+1), Times: []int32{}}
	var recode [][]int32
	if built.Scale, recode, err = labels.Unify(r.job, []string{"the header"}, []data.Column{data.TextColumn(names...)}, r.options, &r.remarks); err != nil {
		return nil, err
	}
	for row := range r.rows {
		r.job.Tick(row)
		var size int64
		for j, label := range recode[0] {
			if times := cells[j][row]; times > 0 && label != data.Missing {
				built.Label, built.Times, size = append(built.Label, label), append(built.Times, int32(times)), size+times
			}
		}
		if err := checkItemSize(size); err != nil {
			return nil, err
		}
		built.Start[row+1] = int32(len(built.Label))
	}
	return built.withCounts(r.job, ids, counts), nil
}

// cellCounts reads columns of counts, and refuses a last one that adds up the others.
func (r *reader) cellCounts(names []string, columns []data.Column) ([][]int64, error) {
	cells := make([][]int64, len(columns))
	for j := range columns {
		var err error
		if cells[j], err = frequencies(r.job, names[j], &columns[j], true); err != nil {
			return nil, err
		}
	}
	last := len(cells) - 1
	sums := make([]int64, r.rows)
	for _, column := range cells[:last] {
		for row, count := range column {
			sums[row] += count
		}
	}
	if isTotal(names[last]) && slices.Equal(sums, cells[last]) {
		return nil, totals(names[last])
	}
	return cells, nil
}

func isTotal(name string) bool {
	return named(name, "total", "totals", "grand total", "sum", "all", "n")
}

func totals(name string) error {
	return fault.Setting("%s holds the totals of the table, which would be counted as a category. Remove the totals.", fault.Quote(name))
}
