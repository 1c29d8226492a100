package engine

import (
	"fmt"
	"math"
	"slices"

	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/ratings"
	"hragree/engine/report"
	"hragree/engine/resample"
	"hragree/engine/sheets"
	"hragree/engine/stat"
	"hragree/engine/work"
)

var sideNames = [2]string{"x", "y"}

// fieldComparison is the work on one field of an extraction.
type fieldComparison struct {
	job     *work.Job
	field   cells.Field
	level   stat.Level // as declared, until read settles it
	sources [2]data.Source
	matched *sheets.Matched
	plan    resample.Plan
	request *ExtractRequest

	columns [2]*data.Column
	coded   *cells.Coded

	// By document: a label of the field's scale, notReported, or data.Missing for unknown.
	labels      *ratings.Split
	notReported int32 // the first code past the scale
	disputed    int   // documents whose labels differ or are unknown

	err                   error
	parts                 []Part
	unreadable            []Unreadable
	recorded              fieldPairs
	isGuessed, mayBeCodes bool
	fault.Remarks
}

// read settles the field's type and level, and reads its distinct cells, unless that is done.
func (c *fieldComparison) read(job *work.Job) error {
	if c.coded != nil {
		return nil
	}
	read, err := data.ReadShared(job, c.sources)
	if read == nil && err == nil {
		read, err = data.ReadAll(job, c.sources[:]...)
	}
	if err != nil {
		return err
	}
	columns, field := [2]*data.Column{&read[0], &read[1]}, c.field
	if field.Type == "" {
		field.Type = cells.Infer(columns[:]...)
	}
	field, level, err := field.At(c.level)
	if err != nil {
		return err
	}
	coded, err := cells.Code(job, field, columns, level != stat.Interval || c.request.B > 0)
	if err != nil {
		return err
	}
	const smallCode = 10
	c.mayBeCodes = c.field.Type == "" && c.level == "" && level == stat.Interval && coded.Scale.Len() > 0 &&
		!slices.ContainsFunc(coded.Scale.Numbers, func(number float64) bool { return number != math.Trunc(number) || math.Abs(number) > smallCode })
	c.isGuessed = c.field.Type == ""
	c.field, c.level, c.columns, c.coded, c.notReported = field, level, columns, coded, int32(coded.Scale.Len())
	return nil
}

// run borrows the labels' memory.
func (c *fieldComparison) run(labels *ratings.Split) error {
	if err := c.read(c.job); err != nil {
		return err
	}
	c.labels = labels
	labels.Resize(c.matched.Documents.Len())
	c.readSide(0, labels.X)
	c.readSide(1, labels.Y)
	if c.coded.Scale.Order == cells.Unranked {
		c.coded.Settle(c.job, labels.X, labels.Y)
	}
	labels.Count(c.job, int(c.notReported)+1)
	c.disputed = len(labels.Differing) + int(labels.Agreeing[data.Missing+1])
	if err := c.measure(c.coded.Scale); err != nil {
		return err
	}
	c.warnOfDoubts()
	if c.request.WithPairs {
		c.record()
	}
	c.columns, c.coded, c.labels = [2]*data.Column{}, nil, nil
	return nil
}

// warnOfDoubts speaks where the rules for cells have been followed, but are unlikely to give what was meant.
func (c *fieldComparison) warnOfDoubts() {
	if c.isGuessed && c.field.Type == cells.String && c.disputed > 0 {
		if likely := cells.Resembles(c.columns); likely != cells.String {
			c.Warn("The cells of %s were compared as text, though nearly all read as the type %q. If that is its type, declare it in `fields`.", fault.Quote(c.field.Name), likely)
		}
	}
	if !c.field.Type.Numeric() {
		return
	}
	for side, column := range c.columns {
		if doubtful, witness := cells.TwoWays(column); doubtful != "" {
			c.Warn("In %s of %s, %s has a decimal comma, but %s was read with a point for decimals and a comma for thousands. "+
				"If that is wrong, convert the column to numbers first.", fault.Quote(c.field.Name), sideNames[side], fault.Quote(witness), fault.Quote(doubtful))
		}
	}
}

// readSide fills one side's labels.
func (c *fieldComparison) readSide(side int, labels []int32) {
	rows, column, labelOf := &c.matched.Sides[side], c.columns[side], c.coded.Labels[side]
	c.job.Ranges(len(labels), 1, func(from, to int) { lookUp(labels[from:to], rows.Rows[from:], column.Codes, labelOf) })
	declared := rows.Unknown[c.field.Name]
	if declared == nil && rows.AllRead && !slices.Contains(labelOf, data.Missing) {
		return
	}
	for document, row := range rows.Rows {
		c.job.Tick(document)
		_, isDeclared := slices.BinarySearch(declared, int(row))
		switch status := rows.Status[row]; {
		case status == sheets.Unread || status == sheets.Incomplete && c.coded.States[side][column.Codes[row]+1] == cells.Blank && !isDeclared:
			labels[document] = data.Missing
		case labels[document] == data.Missing || isDeclared:
			labels[document] = data.Missing
			key := c.matched.Documents.At(document).Text
			c.unreadable = append(c.unreadable, Unreadable{key, c.field.Name, sideNames[side], column.At(int(row)).String()})
		}
	}
}

//go:noinline
func lookUp(labels, rows, codes, labelOf []int32) {
	for document, row := range rows[:len(labels)] {
		labels[document] = labelOf[codes[row]+1]
	}
}

// stateOf has no branch to mispredict: the states ascend as their labels do, read without sign.
func stateOf(label, notReported int32) cells.State {
	return cells.State(work.Below(uint32(notReported), uint32(label)) + 1 - work.Below(uint32(label), uint32(notReported)))
}

// stateCounts counts documents by the states of their two cells.
type stateCounts [cells.Blank + 1][cells.Blank + 1]int

func (c *fieldComparison) countStates() (counts stateCounts) {
	notReported, agreeing := c.notReported, c.labels.Agreeing
	for _, pair := range c.labels.Differing {
		counts[stateOf(pair[0], notReported)&3][stateOf(pair[1], notReported)&3]++
	}
	counts[cells.NotReported][cells.NotReported] = int(agreeing[notReported+1])
	counts[cells.HasValue][cells.HasValue] += len(c.labels.X) - c.disputed - int(agreeing[notReported+1])
	return counts
}

func (c *fieldComparison) measure(scale labels.Scale) error {
	counts := c.countStates()
	both, onlyX, onlyY, neither := counts[cells.HasValue][cells.HasValue], counts[cells.HasValue][cells.NotReported], counts[cells.NotReported][cells.HasValue], counts[cells.NotReported][cells.NotReported]
	part := Part{
		Field: c.field.Name, Part: "value", Level: c.level,
		NotReportedX: onlyY + neither, NotReportedY: onlyX + neither, Unknown: len(c.labels.X) - both - onlyX - onlyY - neither,
	}
	if c.level == stat.Nominal {
		names := scale.Names
		if names == nil {
			texts := scale.Texts(c.job)
			names = texts.Strings()
		}
		withGap := cells.WordScale(cells.Field{}, append(slices.Clip(names), cells.NotReportedText))
		if summary := c.addPart(part, c.labels.Tallies(c.job, withGap)); neither > 0 && !math.IsNaN(c.parts[0].Alpha) {
			c.noteLift(summary, scale)
		}
		return nil
	}
	reported := part
	reported.Part, reported.Level = "reported", stat.Nominal
	c.addPart(reported, c.whetherReported(counts))

	values := c.labels.Tallies(c.job, scale)
	if checkLevel(&scale, c.level, &c.Remarks) != nil && scale.Order != cells.Unranked { // perhaps only for a value that is not compared
		values.Ratings = values.KeepLabels(c.job, values.UsedLabels(c.job))
		if err := checkLevel(&values.Scale, c.level, &c.Remarks); err != nil {
			return fault.Setting("Field %s: %v", fault.Quote(c.field.Name), err)
		}
	}
	c.addPart(part, values)
	return nil
}

// whetherReported has the labels 0 for a value and 1 for none, which are the cells' states.
func (c *fieldComparison) whetherReported(counts stateCounts) ratings.Patterns {
	scale := cells.WordScale(cells.Field{}, stateNames[:cells.Unknown])
	if known := counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1]; known > ratings.OrderedItems {
		return ratings.FromCells(scale, func(x, y int32) int64 { return int64(counts[x][y]) }).Tallies(c.job)
	}
	states := func(labels []int32) []int32 {
		return report.Of(labels, func(label int32) int32 { return int32(stateOf(label, c.notReported)) })
	}
	return ratings.FromPairs(scale, states(c.labels.X), states(c.labels.Y)).Tallies(c.job)
}

func (c *fieldComparison) addPart(part Part, r ratings.Patterns) alphaSummary {
	var remarks fault.Remarks
	summary := summariseAlpha(c.job, r, part.Level, c.plan, c.request.Conf, &remarks)
	part.N, part.PercentAgreement, part.Note = int(r.Total()), summary.agreement, summary.withheld
	part.Alpha, part.Lower, part.Upper = summary.alpha.Estimate, summary.alpha.Lower, summary.alpha.Upper
	c.parts = append(c.parts, part)
	for _, note := range remarks.Notes {
		c.Note("%s, %s: %s", fault.Quote(part.Field), part.Part, note)
	}
	return summary
}

// noteLift says where a nominal alpha owes much to the documents in which neither table reports anything.
func (c *fieldComparison) noteLift(all alphaSummary, values labels.Scale) {
	const worthNoting = 0.1
	tallies, notReported, counts := all.tallies, int32(values.Len()), all.tallies.Weights()
	for pattern := range counts {
		if tallies.Label[tallies.Start[pattern]] == notReported { // its lowest label, so its only one
			counts[pattern] = 0
		}
	}
	without := all.function.Function(c.job)(counts)
	if !(c.parts[0].Alpha-without > worthNoting) {
		return
	}
	among := "No document has a value in both."
	if both := c.labels.Tallies(c.job, values); both.Len() > 0 {
		summary := summariseAlpha(c.job, both, stat.Nominal, resample.Plan{}, c.request.Conf, nil)
		among = fmt.Sprintf("Among the %d that both report, agreement is %.3f", both.Total(), summary.agreement)
		if summary.withheld == "" {
			among += fmt.Sprintf(" and alpha %.3f", summary.alpha.Estimate)
		}
		among += "."
	}
	c.Note("Documents in which neither table reports %s lift its alpha from %.3f to %.3f. %s", fault.Quote(c.field.Name), without, c.parts[0].Alpha, among)
}
