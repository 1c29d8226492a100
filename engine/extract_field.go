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
	"hragree/engine/report"
	"hragree/engine/resample"
	"hragree/engine/sheets"
	"hragree/engine/stat"
	"hragree/engine/work"
)

var sideNames = [2]string{"x", "y"}

const unknownCell = -cells.Meaning(cells.Unknown)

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

	// This field's rows of pairs: first each cell's cells.Meaning, then its label, which is one of the
	// field's scale, the next code for "not reported", or data.Missing.
	labels [2][]int32
	shown  distinct.Texts // the text of each label of the scale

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
	coded, err := cells.Code(c.job, c.field, columns, c.level != stat.Interval || c.plan.B > 0)
	if err != nil {
		return err
	}
	for side, column := range columns {
		c.readSide(side, column, coded.Meanings[side])
	}
	if coded.Scale.Order == cells.Unranked {
		coded.Settle(c.job, c.labels[0], c.labels[1])
	}
	scale := coded.Scale
	const smallCode = 10
	c.mayBeCodes = guessed && c.level == stat.Interval && scale.Len() > 0 &&
		!slices.ContainsFunc(scale.Numbers, func(number float64) bool { return number != math.Trunc(number) || math.Abs(number) > smallCode })
	c.shown = scale.Texts(c.job)
	c.keepOriginals(columns, coded)
	return c.measure(scale)
}

// readSide fills one side's labels with its cells' meanings.
func (c *fieldComparison) readSide(side int, column *data.Column, meanings []cells.Meaning) {
	rows := &c.matched.Sides[side]
	labels := [2][]int32{c.pairs.X.Codes, c.pairs.Y.Codes}[side][c.firstRow:][:len(rows.Rows)]
	c.labels[side] = labels
	c.job.Ranges(len(labels), 2, func(from, to int) {
		for document, row := range rows.Rows[from:to] {
			labels[from+document] = meanings[column.Codes[row]+1]
		}
	})
	declared := rows.Unknown[c.field.Name]
	if declared == nil && rows.AllRead && !slices.Contains(meanings, unknownCell) {
		return
	}
	for document, row := range rows.Rows {
		c.job.Tick(document)
		_, isDeclared := slices.BinarySearch(declared, int(row))
		switch status := rows.Status[row]; {
		case status == sheets.Unread || status == sheets.Incomplete && labels[document] == -cells.Meaning(cells.Blank) && !isDeclared:
			labels[document] = unknownCell
		case labels[document] == unknownCell || isDeclared:
			labels[document] = unknownCell
			c.unreadable = append(c.unreadable, Unreadable{c.matched.Documents.At(document), c.field.Name, sideNames[side], column.At(int(row)).String()})
		}
	}
}

func (c *fieldComparison) keepOriginals(columns [2]*data.Column, coded *cells.Coded) {
	if !slices.Contains(coded.AsShown[0], false) && !slices.Contains(coded.AsShown[1], false) && c.matched.Sides[0].AllRead && c.matched.Sides[1].AllRead && c.unreadable == nil {
		return
	}
	// The documents that differ are listed first, with no branch to mispredict. Two words for a gap agree.
	differing, size := make([]int32, len(c.labels[0])+1), int32(0)
	for document, x := range c.labels[0] {
		y := c.labels[1][document]
		differing[size] = int32(document)
		size += oneIf(x != y)&oneIf(max(x, y) >= 0) | oneIf(x == unknownCell) | oneIf(y == unknownCell)
	}
	kept := [2]*data.Column{&c.originals.X, &c.originals.Y}
	documents := differing[:0]
	for side := range kept {
		kept[side].Codes = make([]int32, 0, size)
	}
	for i, document := range differing[:size] {
		c.job.Tick(i)
		var codes [2]int32
		for side, column := range columns {
			if codes[side] = column.Codes[c.matched.Sides[side].Rows[document]]; coded.AsShown[side][codes[side]+1] && c.labels[side][document] != unknownCell {
				codes[side] = data.Missing
			}
		}
		if codes != [2]int32{data.Missing, data.Missing} {
			documents, kept[0].Codes, kept[1].Codes = append(documents, document), append(kept[0].Codes, codes[0]), append(kept[1].Codes, codes[1])
		}
	}
	c.originals.Document.Codes = documents
	for side, column := range columns {
		kept[side].Values = column.Values
		*kept[side] = kept[side].UsedTexts(c.job)
	}
}

// finishLabels turns one side's meanings into labels as pairs has them, and fills in its states.
func (c *fieldComparison) finishLabels(side int, notReported int32) {
	// By a meaning from Blank up to any value.
	states := [4]int8{int8(cells.NotReported), int8(cells.Unknown), int8(cells.NotReported), int8(cells.HasValue)}
	changes := [4]int32{notReported + int32(cells.Blank), data.Missing - unknownCell, notReported + int32(cells.NotReported), 0}
	filled := [2][]int8{c.pairs.XState.SmallCodes, c.pairs.YState.SmallCodes}[side][c.firstRow:][:len(c.labels[side])]
	for document, meaning := range c.labels[side] {
		at := (min(meaning, 0) + int32(cells.Blank)) & 3
		c.labels[side][document], filled[document] = meaning+changes[at], states[at]
	}
}

// countStates counts the documents by the states of their two cells.
func (c *fieldComparison) countStates() (counts [cells.Blank + 1][cells.Blank + 1]int) {
	n := len(c.labels[0])
	ys := c.pairs.YState.SmallCodes[c.firstRow:][:n]
	for document, x := range c.pairs.XState.SmallCodes[c.firstRow:][:n] {
		counts[x&3][ys[document]&3]++
	}
	return counts
}

func (c *fieldComparison) measure(scale labels.Scale) error {
	for side := range c.labels {
		c.finishLabels(side, int32(scale.Len()))
		c.job.Check()
	}
	counts := c.countStates()
	both, onlyX, onlyY, neither := counts[cells.HasValue][cells.HasValue], counts[cells.HasValue][cells.NotReported], counts[cells.NotReported][cells.HasValue], counts[cells.NotReported][cells.NotReported]
	part := Part{
		Field: c.field.Name, Part: "value", Level: c.level,
		NotReportedX: onlyY + neither, NotReportedY: onlyX + neither, Unknown: len(c.labels[0]) - both - onlyX - onlyY - neither,
	}
	if c.level == stat.Nominal {
		withGap := cells.WordScale(cells.Field{}, append(c.shown.Strings(), cells.NotReportedText))
		if summary := c.addPart(part, c.on(withGap)); neither > 0 && !math.IsNaN(c.parts[0].Alpha) {
			c.noteLift(summary, scale)
		}
		return nil
	}
	reported := part
	reported.Part, reported.Level = "reported", stat.Nominal
	c.addPart(reported, c.whetherReported(counts))

	values := c.on(scale)
	if checkLevel(&scale, c.level, &c.Remarks) != nil && scale.Order != cells.Unranked { // perhaps only for a value that is not compared
		values = values.KeepLabels(c.job, values.UsedLabels(c.job))
		if err := checkLevel(&values.Scale, c.level, &c.Remarks); err != nil {
			return fault.Setting("Field %s: %v", fault.Quote(c.field.Name), err)
		}
	}
	c.addPart(part, values)
	return nil
}

// on returns the documents in which both labels are on a scale.
func (c *fieldComparison) on(scale labels.Scale) *ratings.Ratings {
	return ratings.FromPairs(c.job, scale, c.labels[0], c.labels[1])
}

// whetherReported has the labels 0 for a value and 1 for none, which are the cells' states.
func (c *fieldComparison) whetherReported(counts [cells.Blank + 1][cells.Blank + 1]int) *ratings.Ratings {
	scale := cells.WordScale(cells.Field{}, stateNames[:cells.Unknown])
	if known := counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1]; known > ratings.OrderedItems {
		return ratings.FromCells(scale, func(x, y int32) int64 { return int64(counts[x][y]) })
	}
	widened := func(states []int8) []int32 {
		return report.Of(states[c.firstRow:][:len(c.labels[0])], func(state int8) int32 { return int32(state) })
	}
	return ratings.FromPairs(c.job, scale, widened(c.pairs.XState.SmallCodes), widened(c.pairs.YState.SmallCodes))
}

func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

func (c *fieldComparison) addPart(part Part, r *ratings.Ratings) alphaSummary {
	var remarks fault.Remarks
	summary := summariseAlpha(c.job, r, part.Level, c.plan, c.conf, &remarks)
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
	if both := c.on(values); both.Len() > 0 {
		summary := summariseAlpha(c.job, both, stat.Nominal, resample.Plan{}, c.conf, nil)
		among = fmt.Sprintf("Among the %d that both report, agreement is %.3f", both.Total(), summary.agreement)
		if summary.withheld == "" {
			among += fmt.Sprintf(" and alpha %.3f", summary.alpha.Estimate)
		}
		among += "."
	}
	c.Note("Documents in which neither table reports %s lift its alpha from %.3f to %.3f. %s", fault.Quote(c.field.Name), without, c.parts[0].Alpha, among)
}
