package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hragree/engine/cells"
	"hragree/engine/report"
	"hragree/engine/work"
)

// CellRow is a cell of an extraction to adjudicate, with both tables' own texts.
type CellRow struct {
	Document string `json:"document"`
	Field    string `json:"field"`
	X        string `json:"x"`
	Y        string `json:"y"`
	Kind     string `json:"kind"`
}

// The kinds of disagreement, worst first.
const (
	substantive = iota
	oneSided
	unreadable
	rounding
	punctuation
)

var kindNames = []string{"substantive", "one-sided", "unreadable", "rounding", "punctuation"}

func (result *DiagnosisResult) adjudicate(job *work.Job, extraction *ExtractResult) error {
	pairs, err := extraction.wholePairs()
	if err != nil {
		return err
	}
	types := map[string]cells.Type{}
	for _, field := range extraction.Schema {
		types[field.Field] = field.Type
	}
	originals, kept := map[[2]string]CellRow{}, &extraction.Originals
	for row := range kept.X.Len() {
		job.Tick(row)
		originals[[2]string{kept.Document.At(row).String(), kept.Field.At(row).String()}] = CellRow{X: kept.X.At(row).String(), Y: kept.Y.At(row).String()}
	}
	byKind := make([][]CellRow, len(kindNames))
	for row := range pairs.X.Len() {
		job.Tick(row)
		xState, yState := pairs.states(row)
		x, y := pairs.X.At(row).String(), pairs.Y.At(row).String()
		if x == y && xState == yState && xState != cells.Unknown {
			continue
		}
		cell := CellRow{Document: pairs.Document.At(row).String(), Field: pairs.Field.At(row).String()}
		original := originals[[2]string{cell.Document, cell.Field}]
		if cell.X, cell.Y = original.X, original.Y; xState == cells.HasValue {
			cell.X = cmp.Or(cell.X, x)
		}
		if yState == cells.HasValue {
			cell.Y = cmp.Or(cell.Y, y)
		}
		kind := substantive
		switch fieldType := types[cell.Field]; {
		case xState == cells.Unknown || yState == cells.Unknown:
			kind = unreadable
		case xState != yState:
			kind = oneSided
		case fieldType.Numeric() && cells.SameButRounding(cell.X, cell.Y):
			kind = rounding
		case fieldType == cells.String && cells.SameButPunctuation(x, y):
			kind = punctuation
		}
		cell.Kind = kindNames[kind]
		byKind[kind] = append(byKind[kind], cell)
	}
	// Its warnings have been raised once, and the cells that they are about are listed here.
	if result.Notes = extraction.Warnings; len(extraction.Unmatched.X)+len(extraction.Unmatched.Y) > 0 {
		result.Note("The documents that only one table has are not here; see the extraction's `unmatched`.")
	}
	result.N, result.Cells = int64(extraction.N), append([]CellRow{}, slices.Concat(byKind...)...)
	return nil
}

func (result *DiagnosisResult) printCells(page *report.Page) {
	page.Line(fmt.Sprintf("<hr_diagnosis> %d cell(s) to adjudicate, in %d document(s) matched", len(result.Cells), result.N))
	counts := map[string]int{}
	for _, cell := range result.Cells {
		counts[cell.Kind]++
	}
	page.Line("")
	page.Line(strings.Join(report.Of(kindNames, func(kind string) string { return fmt.Sprintf("%d %s", counts[kind], kind) }), ", ") + ".")
	printWorst(page, "Cells", result.Cells, len(result.Cells))
	printRemarks(page, result.Remarks)
}
