package engine

import (
	"math"
	"slices"

	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/sheets"
	"hragree/engine/work"
)

// newPairs makes the table's columns, for the fields to fill in parallel.
func newPairs(job *work.Job, matched *sheets.Matched, fields cells.Schema) *Pairs {
	rows := matched.Documents.Len() * len(fields)
	pairs := &Pairs{}
	columns := []*data.Column{&pairs.Document, &pairs.X, &pairs.Y, &pairs.Field, &pairs.XState, &pairs.YState}
	job.Each(len(columns), rows, func(_ *work.Job, i int) {
		if i < 3 || i == 3 && len(fields) > math.MaxInt8 {
			columns[i].Codes = make([]int32, rows)
		} else {
			columns[i].SmallCodes = make([]int8, rows)
		}
	})
	for _, field := range fields {
		pairs.Field.Values.Texts.Append(field.Name)
	}
	pairs.Document.Values.Texts, pairs.XState.Values.Texts, pairs.YState.Values.Texts = matched.Documents, distinct.Pack(stateNames...), distinct.Pack(stateNames...)
	return pairs
}

// joinValues numbers the rows, and moves every field's labels to one list of texts.
func (p *Pairs) joinValues(job *work.Job, comparisons []fieldComparison) {
	firsts := make([]int32, len(comparisons)+1)
	size := 0
	for i, c := range comparisons {
		firsts[i+1], size = firsts[i]+int32(c.shown.Len())+1, size+len(c.shown.Bytes)+len(cells.NotReportedText)
	}
	texts := distinct.Texts{Bytes: make([]byte, 0, size), Ends: make([]int64, 0, firsts[len(comparisons)])}
	documents := distinct.Sequence(p.Document.Values.Len())
	job.Each(len(comparisons)+1, 4*p.X.Len(), func(_ *work.Job, task int) {
		if task == 0 {
			for _, c := range comparisons {
				texts.Extend(c.shown)
				texts.Append(cells.NotReportedText)
			}
			return
		}
		field := task - 1
		c := &comparisons[field]
		if copy(p.Document.Codes[c.firstRow:], documents); p.Field.Codes != nil {
			copy(p.Field.Codes[c.firstRow:], slices.Repeat([]int32{int32(field)}, len(documents)))
		} else {
			copy(p.Field.SmallCodes[c.firstRow:], slices.Repeat([]int8{int8(field)}, len(documents)))
		}
		for _, labels := range c.labels {
			for document, label := range labels {
				labels[document] += firsts[field] &^ (label >> 31) // data.Missing stays
			}
		}
	})
	p.X.Values.Texts, p.Y.Values.Texts = texts, texts
}

func joinOriginals(pairs *Pairs, comparisons []fieldComparison) Originals {
	all := Originals{Document: data.Column{Values: pairs.Document.Values}, Field: data.Column{Values: pairs.Field.Values}}
	rows := 0
	for _, c := range comparisons {
		rows += c.originals.Document.Len()
	}
	for _, column := range []*data.Column{&all.Document, &all.Field, &all.X, &all.Y} {
		column.Codes = make([]int32, 0, rows)
	}
	for field := range comparisons {
		own := &comparisons[field].originals
		all.Document.Codes = append(all.Document.Codes, own.Document.Codes...)
		all.Field.Codes = append(all.Field.Codes, slices.Repeat([]int32{int32(field)}, own.Document.Len())...)
		for _, side := range [][2]*data.Column{{&all.X, &own.X}, {&all.Y, &own.Y}} {
			first := int32(side[0].Values.Len())
			for _, code := range side[1].Codes {
				side[0].Codes = append(side[0].Codes, code+first&^(code>>31)) // data.Missing stays
			}
			side[0].Values.Texts.Extend(side[1].Values.Texts)
		}
	}
	return all
}

// wholePairs returns the pairs of a result that a host has sent back.
func (result *ExtractResult) wholePairs() (*Pairs, error) {
	if result.Pairs == nil || result.N < 1 || result.Pairs.X.Len() != result.N*len(result.Schema) {
		return nil, fault.Setting("The `pairs` of this extraction result have been cut or removed. Give the result as gr_extract_agreement() returned it.")
	}
	return result.Pairs, nil
}

// rowsOf returns the rows of pairs that belong to one field, wherever the user has sorted them to.
func (result *ExtractResult) rowsOf(job *work.Job, field string) ([]int, error) {
	pairs, err := result.wholePairs()
	if err != nil {
		return nil, err
	}
	isField := make([]bool, pairs.Field.Values.Len())
	for code := range isField {
		isField[code] = pairs.Field.Values.At(code).String() == field
	}
	rows := make([]int, 0, result.N)
	for row := range pairs.Field.Len() {
		job.Tick(row)
		if code := pairs.Field.Code(row); code != data.Missing && isField[code] {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// states returns what a row's two cells say.
func (p *Pairs) states(row int) (x, y cells.State) {
	return cells.State(slices.Index(stateNames, p.XState.At(row).Text)), cells.State(slices.Index(stateNames, p.YState.At(row).Text))
}

// bothReported returns a field's values in the documents where both tables have one.
func (result *ExtractResult) bothReported(job *work.Job, position int) (*ratings.Ratings, error) {
	read := result.Schema[position]
	rows, err := result.rowsOf(job, read.Field)
	if err != nil {
		return nil, err
	}
	field := cells.Field{Type: read.Type}
	for _, value := range result.EnumValues {
		if value.Field == read.Field {
			field.Values = append(field.Values, value.Value)
		}
	}
	var names distinct.Set
	for _, name := range cells.WordScale(field, nil).Names {
		names.Add(name)
	}
	var codes [2][]int32
	for i, row := range rows {
		job.Tick(i)
		if x, y := result.Pairs.states(row); x == cells.HasValue && y == cells.HasValue {
			for side, column := range []*data.Column{&result.Pairs.X, &result.Pairs.Y} {
				code, _ := names.Add(column.At(row).String())
				codes[side] = append(codes[side], code)
			}
		}
	}
	if !read.Type.Numeric() {
		scale := cells.WordScale(cells.Field{}, names.Strings())
		return ratings.FromPairs(job, scale, codes[0], codes[1]), nil
	}
	values := data.Values{Texts: names.Texts}
	return ratings.FromArguments(job, sideNames[:], []data.Source{data.Column{Codes: codes[0], Values: values}, data.Column{Codes: codes[1], Values: values}})
}
