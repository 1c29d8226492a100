package ratings

import (
	"math"
	"slices"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

func (r *reader) wide() (*Ratings, error) {
	if err := r.forbid("label"); err != nil {
		return nil, err
	}
	ids, counts, err := r.itemRows()
	if err != nil {
		return nil, err
	}
	names, columns, err := r.coderColumns()
	if err != nil {
		return nil, err
	}
	if len(columns) < 2 {
		return nil, fault.Setting("`%s` has %d coder column(s); agreement needs at least two, with items in rows and coders in columns.", r.Argument, len(columns))
	}
	g, err := newGrid(r.job, names, columns, counts, r.options, r.Least, &r.remarks)
	if err != nil {
		return nil, err
	}
	if r.Coder == nil {
		if err := r.checkNoCountTable(names, ids); err != nil {
			return nil, err
		}
		if err := g.checkRoles(r.job, r.Argument, &r.remarks); err != nil {
			return nil, err
		}
	}
	if g.rows != r.rows {
		ids = nil
	}
	return g.ratings(r.job, ids, &r.remarks), nil
}

// checkNoCountTable refuses a table whose rows are named as its columns are.
func (r *reader) checkNoCountTable(names []string, ids *data.Column) (err error) {
	if r.rows != len(names) {
		return nil
	}
	if ids == nil {
		if ids, err = r.rowNames(); ids == nil {
			return err
		}
	}
	isNumbered := !slices.ContainsFunc(labels.NumbersOf(names), math.IsNaN) // as rows and columns are by default
	if isNumbered || !slices.Equal(slices.Sorted(slices.Values(ids.Strings())), slices.Sorted(slices.Values(names))) {
		return nil
	}
	return fault.Setting("The rows of `%s` are named as its columns are (%s), so it seems to be two raters' count table. "+
		"Read it with hr_ratings() and the \"table\" layout. If the columns are coders, list them as `coder` there.", r.Argument, fault.List(names))
}

func (r *reader) coderColumns() ([]string, []data.Column, error) {
	if r.Coder == nil {
		return r.rest()
	}
	sources := make([]data.Source, len(r.Coder))
	for j, name := range r.Coder {
		var err error
		if sources[j], err = r.take("coder", name); err != nil {
			return nil, nil, err
		}
	}
	columns, err := ReadPaired(r.job, r.Coder, sources, &r.remarks)
	return r.Coder, columns, err
}

// FromArguments builds ratings from one column per coder, each an argument of that name.
func FromArguments(job *work.Job, names []string, sources []data.Source) (*Ratings, error) {
	for j, source := range sources {
		if source == nil {
			return nil, fault.Setting("`%s` is missing; give that rater's labels.", names[j])
		}
		if source.Len() != sources[0].Len() {
			return nil, fault.Setting("`%s` has %d label(s) and `%s` has %d. Give one label per item in each, with a missing value for a gap.",
				names[0], sources[0].Len(), names[j], source.Len())
		}
	}
	var remarks fault.Remarks
	columns, err := ReadPaired(job, names, sources, &remarks)
	if err != nil {
		return nil, err
	}
	g, err := newGrid(job, names, columns, nil, labels.Options{}, len(names), &remarks)
	if err != nil {
		return nil, err
	}
	built := g.ratings(job, nil, &remarks)
	built.Remarks = remarks
	return built, nil
}
