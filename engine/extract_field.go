package engine

import (
	"fmt"
	"math"
	"slices"

	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/ratings"
	"hragree/engine/resample"
	"hragree/engine/sheets"
	"hragree/engine/stat"
	"hragree/engine/work"
)

var sideNames = [2]string{"x", "y"}

// fieldComparison is the work on one field of an extraction.
type fieldComparison struct {
	job      *work.Job
	field    cells.Field
	level    stat.Level // as declared, until run settles it
	sources  [2]data.Source
	matched  *sheets.Matched
	plan     resample.Plan
	conf     float64
	pairs    *Pairs
	firstRow int // of this field in pairs

	// Each document's label: one of the field's scale, the next code for "not reported", or data.Missing.
	// They are this field's rows of pairs.
	labels [2][]int32
	shown  distinct.Texts // the text of each label

	parts      []Part
	unreadable []Unreadable
	originals  Originals // without Field
	mayBeCodes bool
	fault.Remarks
}

func (c *fieldComparison) run() error {
	read, err := data.ReadAll(c.job, c.sources[:]...)
	if err != nil {
		return err
	}
	columns := [2]*data.Column{&read[0], &read[1]}
	guessed := c.field.Type == "" && c.level == ""
	if c.field.Type == "" {
		c.field.Type = cells.Infer(columns[:]...)
	}
	if c.field, c.level, err = c.field.At(c.level); err != nil {
		return err
	}
	coded, err := cells.Code(c.job, c.field, columns)
	if err != nil {
		return err
	}
	scale := coded.Scale
	const smallCode = 10
	c.mayBeCodes = guessed && c.level == stat.Interval && scale.Len() > 0 &&
		!slices.ContainsFunc(scale.Numbers, func(number float64) bool { return number != math.Trunc(number) || math.Abs(number) > smallCode })
	c.shown = scale.Texts(c.job)
	c.shown.Append(cells.NotReportedText)
	for side, column := range columns {
		c.label(side, column, coded)
	}
	c.keepOriginals(columns)
	return c.measure(scale)
}

// label fills one side's labels and states.
func (c *fieldComparison) label(side int, column *data.Column, coded *cells.Coded) {
	rows, n := &c.matched.Sides[side], c.matched.Documents.Len()
	c.labels[side] = [2][]int32{c.pairs.X.Codes, c.pairs.Y.Codes}[side][c.firstRow:][:n]
	states := [2][]int32{c.pairs.XState.Codes, c.pairs.YState.Codes}[side][c.firstRow:][:n]
	declared := rows.Unknown[c.field.Name]
	for document, row := range rows.Rows {
		c.job.Tick(document)
		code, state, label := column.Codes[row], cells.Blank, data.Missing
		if code != data.Missing {
			state = coded.States[side][code]
		}
		isDeclared := false
		if declared != nil {
			_, isDeclared = slices.BinarySearch(declared, int(row))
		}
		switch status := rows.Status[row]; {
		case status == sheets.Unread || status == sheets.Incomplete && state == cells.Blank && !isDeclared:
			state = cells.Unknown
		case state == cells.Unknown || isDeclared:
			state = cells.Unknown
			c.unreadable = append(c.unreadable, Unreadable{c.matched.Documents.At(document), c.field.Name, sideNames[side], column.At(int(row)).String()})
		case state == cells.HasValue:
			label = coded.Labels[side][code]
		default:
			state, label = cells.NotReported, int32(coded.Scale.Len())
		}
		c.labels[side][document], states[document] = label, int32(state)
	}
}

func (c *fieldComparison) keepOriginals(columns [2]*data.Column) {
	const unseen = -2
	kept := [2]*data.Column{&c.originals.X, &c.originals.Y}
	var codes [2][]int32 // of each of a column's values among the kept texts
	for side, column := range columns {
		codes[side] = slices.Repeat([]int32{unseen}, column.Values.Len())
	}
	original := func(side, document int) int32 {
		column, label := columns[side], c.labels[side][document]
		cell, hasValue := column.Codes[c.matched.Sides[side].Rows[document]], label != data.Missing && int(label) < c.shown.Len()-1
		if cell == data.Missing || hasValue && c.field.Type.Numeric() && column.Values.AllNumbers() {
			return data.Missing
		}
		if codes[side][cell] == unseen {
			text := column.Values.At(int(cell)).String()
			if text == "" || hasValue && text == c.shown.At(int(label)) {
				return data.Missing
			}
			codes[side][cell] = int32(kept[side].Values.Len())
			kept[side].Values.Texts.Append(text)
		}
		return codes[side][cell]
	}
	for document, label := range c.labels[0] {
		if c.job.Tick(document); label == c.labels[1][document] && label != data.Missing {
			continue
		}
		if x, y := original(0, document), original(1, document); x != data.Missing || y != data.Missing {
			c.originals.Document.Codes = append(c.originals.Document.Codes, int32(document))
			kept[0].Codes, kept[1].Codes = append(kept[0].Codes, x), append(kept[1].Codes, y)
		}
	}
}

// labelledBelow returns the two sides' labels in the documents where both are known and under a code.
func (c *fieldComparison) labelledBelow(limit int32) (xs, ys []int32) {
	xs, ys = make([]int32, len(c.labels[0])), make([]int32, len(c.labels[0]))
	kept := int32(0)
	for document, x := range c.labels[0] {
		y := c.labels[1][document]
		xs[kept], ys[kept] = x, y
		kept += oneIf(max(uint32(x), uint32(y)) < uint32(limit)) // unsigned, data.Missing is the highest
	}
	return xs[:kept], ys[:kept]
}

func (c *fieldComparison) measure(scale labels.Scale) error {
	notReported := int32(scale.Len())
	xs, ys := c.labelledBelow(notReported + 1)
	part := Part{Field: c.field.Name, Part: "value", Level: c.level, Unknown: len(c.labels[0]) - len(xs)}
	neither := 0
	for document, x := range xs {
		xLacks, yLacks := oneIf(x == notReported), oneIf(ys[document] == notReported)
		part.NotReportedX, part.NotReportedY, neither = part.NotReportedX+int(xLacks), part.NotReportedY+int(yLacks), neither+int(xLacks&yLacks)
	}
	if c.level == stat.Nominal {
		scale = cells.WordScale(cells.Field{}, c.shown.Strings())
		if tallies := c.addPart(part, ratings.FromPairs(c.job, scale, xs, ys)); neither > 0 && !math.IsNaN(c.parts[0].Alpha) {
			c.noteLift(tallies)
		}
		return nil
	}
	for document, x := range xs {
		xs[document], ys[document] = oneIf(x != notReported), oneIf(ys[document] != notReported)
	}
	reported := part
	reported.Part, reported.Level = "reported", stat.Nominal
	c.addPart(reported, ratings.FromPairs(c.job, cells.WordScale(cells.Field{Type: cells.Boolean}, nil), xs, ys))

	xs, ys = c.labelledBelow(notReported)
	values := ratings.FromPairs(c.job, scale, xs, ys)
	if checkLevel(&scale, c.level, &c.Remarks) != nil { // perhaps only for a value that is not compared
		values = values.KeepLabels(c.job, values.UsedLabels(c.job))
		if err := checkLevel(&values.Scale, c.level, &c.Remarks); err != nil {
			return fault.Setting("Field %s: %v", fault.Quote(c.field.Name), err)
		}
	}
	c.addPart(part, values)
	return nil
}

func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

func (c *fieldComparison) addPart(part Part, r *ratings.Ratings) (tallies *ratings.Ratings) {
	var remarks fault.Remarks
	summary := summariseAlpha(c.job, r, part.Level, c.plan, c.conf, &remarks)
	part.N, part.PercentAgreement, part.Note = int(r.Total()), summary.agreement, summary.withheld
	part.Alpha, part.Lower, part.Upper = summary.alpha.Estimate, summary.alpha.Lower, summary.alpha.Upper
	c.parts = append(c.parts, part)
	for _, note := range remarks.Notes {
		c.Note("%s, %s: %s", fault.Quote(part.Field), part.Part, note)
	}
	return summary.tallies
}

// noteLift says where a nominal alpha owes much to the documents in which neither table reports anything.
func (c *fieldComparison) noteLift(tallies *ratings.Ratings) {
	const worthNoting = 0.1
	scale, counts := tallies.Scale, tallies.Weights()
	notReported := int32(scale.Len() - 1)
	for pattern := range counts {
		if tallies.Label[tallies.Start[pattern]] == notReported { // its lowest label, so its only one
			counts[pattern] = 0
		}
	}
	without := stat.NewAlpha(c.job, tallies, stat.Nominal).Function(c.job)(counts)
	if !(c.parts[0].Alpha-without > worthNoting) {
		return
	}
	xs, ys := c.labelledBelow(notReported)
	among := "No document has a value in both."
	if len(xs) > 0 {
		summary := summariseAlpha(c.job, ratings.FromPairs(c.job, scale, xs, ys), stat.Nominal, resample.Plan{}, c.conf, nil)
		among = fmt.Sprintf("Among the %d that both report, agreement is %.3f", len(xs), summary.agreement)
		if summary.withheld == "" {
			among += fmt.Sprintf(" and alpha %.3f", summary.alpha.Estimate)
		}
		among += "."
	}
	c.Note("Documents in which neither table reports %s lift its alpha from %.3f to %.3f. %s", fault.Quote(c.field.Name), without, c.parts[0].Alpha, among)
}
