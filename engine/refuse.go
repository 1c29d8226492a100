package engine

import (
	"context"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/ratings"
)

// RefuseRequest holds facts that only the host can see: about rows that are still in a database, or a plot.
type RefuseRequest struct {
	Rows     int64    `json:"rows"`     // that the host is about to fetch
	Labels   int64    `json:"labels"`   // in those rows
	Repeats  string   `json:"repeats"`  // the argument of hr_ratings
	Repeated []string `json:"repeated"` // an item, or an item and a coder, in more than one row
	Others   int64    `json:"others"`   // how many more are repeated
	NoPlot   string   `json:"no_plot"`  // the class of a result that leaves nothing to draw
}

// Refuse returns the error that the facts call for, if any.
func Refuse(_ context.Context, facts RefuseRequest) (struct{}, error) {
	const remedy = "Remove the extra rows in the query."
	var err error
	switch {
	case facts.NoPlot == "hr_diagnosis":
		err = fault.Setting("These ratings name no coders, so there are none to plot.")
	case facts.NoPlot != "":
		err = fault.Setting("A result of class %s has no plot.", facts.NoPlot)
	case facts.Repeats == "first" || facts.Repeats == "last":
		err = fault.Setting("`repeats` is %q, but the rows of a query have no order. %s Or collect the rows, in the order that you mean.", facts.Repeats, remedy)
	case len(facts.Repeated) == 1:
		err = fault.Setting("The item %s is in more than one row, as are %d other item(s), but this layout has one row per item. "+
			"If each row is one label, set `layout` to \"long\". %s", fault.Quote(facts.Repeated[0]), facts.Others, remedy)
	case len(facts.Repeated) == 2:
		err = fault.Setting("%s Those two need the rows collected first.", ratings.Repeated(facts.Repeated[0], facts.Repeated[1], facts.Others))
	case facts.Labels > data.MostLabels:
		err = fault.New(fault.TooLarge, "The query does not reduce below %d rows with %d labels; one call takes at most %d, so it was not collected. "+
			"Name any id column as `item`, leave out `coder` if it has many values, round continuous scores, or sample the items.",
			facts.Rows, facts.Labels, data.MostLabels)
	}
	return struct{}{}, err
}
