package engine

import (
	"slices"

	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/sheets"
	"hragree/engine/work"
)

// fieldPairs is one field's part of Pairs and Originals.
type fieldPairs struct {
	compared  data.Column // x's labels, then y's
	states    []int8      // likewise
	disputed  []int32     // documents
	originals [2]data.Column
}

// record keeps what Pairs and Originals need of a field.
func (c *fieldComparison) record() {
	kept, scale := &c.recorded, &c.coded.Scale
	documents, size := make([]int32, c.disputed+1), 0
	for document, x := range c.labels.X {
		documents[size] = int32(document)
		size += work.NonZero(uint64(x^c.labels.Y[document])) | work.OneIf[int](x == data.Missing)
	}
	kept.disputed = documents[:size]
	for side, column := range c.columns {
		c.job.Check()
		written := distinct.Pick(column.Codes, distinct.Pick(c.matched.Sides[side].Rows, kept.disputed))
		kept.originals[side] = data.UsedTexts(c.job, written, column.Values.Len(), column.Values.AppendText)
	}
	both := slices.Concat(c.labels.X, c.labels.Y)
	kept.states = make([]int8, len(both))
	for i, label := range both {
		kept.states[i] = int8(stateOf(label, c.notReported))
	}
	kept.compared = data.UsedTexts(c.job, both, scale.Len()+1, func(out []byte, label int) []byte {
		if label == scale.Len() {
			return append(out, cells.NotReportedText...)
		}
		return scale.AppendName(out, label)
	})
}

func withheldPairs(documents int, comparisons []fieldComparison) (*Pairs, Originals) {
	pairs, originals := &Pairs{}, Originals{}
	pairs.Withheld, originals.Withheld = true, true
	for i := range comparisons {
		pairs.Rows, originals.Rows = pairs.Rows+documents, originals.Rows+comparisons[i].disputed
	}
	return pairs, originals
}

// joinPairs puts the fields' rows one after another.
func joinPairs(job *work.Job, matched *sheets.Matched, comparisons []fieldComparison) (*Pairs, Originals) {
	n, fields := matched.Documents.Len(), data.Values{}
	for i := range comparisons {
		fields.Texts.Append(comparisons[i].field.Name)
	}
	states := data.Values{Texts: distinct.Pack(stateNames...)}
	pairs := &Pairs{Document: data.Column{Values: matched.Documents.Values}, Field: data.Column{Values: fields}, XState: data.Column{Values: states}, YState: data.Column{Values: states}}
	originals := Originals{Document: pairs.Document, Field: pairs.Field}
	pairs.Document.Codes, pairs.Field.Codes = slices.Repeat(matched.Documents.Codes, len(comparisons)), make([]int32, 0, n*len(comparisons))
	pairs.XState.SmallCodes, pairs.YState.SmallCodes = make([]int8, 0, n*len(comparisons)), make([]int8, 0, n*len(comparisons))
	pairs.X.Codes, pairs.Y.Codes = make([]int32, 0, n*len(comparisons)), make([]int32, 0, n*len(comparisons))
	for field := range comparisons {
		job.Check()
		own, name := &comparisons[field].recorded, slices.Repeat([]int32{int32(field)}, n)
		pairs.Field.Codes, originals.Field.Codes = append(pairs.Field.Codes, name...), append(originals.Field.Codes, name[:len(own.disputed)]...)
		pairs.XState.SmallCodes, pairs.YState.SmallCodes = append(pairs.XState.SmallCodes, own.states[:n]...), append(pairs.YState.SmallCodes, own.states[n:]...)
		originals.Document.Codes = append(originals.Document.Codes, distinct.Pick(matched.Documents.Codes, own.disputed)...)
		pairs.Y.Codes = appendCodes(pairs.Y.Codes, own.compared.Codes[n:], pairs.X.Values.Len()) // x and y share their texts
		own.compared.Codes = own.compared.Codes[:n]
		for _, part := range [][2]*data.Column{{&pairs.X, &own.compared}, {&originals.X, &own.originals[0]}, {&originals.Y, &own.originals[1]}} {
			part[0].Codes = appendCodes(part[0].Codes, part[1].Codes, part[0].Values.Len())
			part[0].Values.Texts.Extend(part[1].Values.Texts)
		}
		*own = fieldPairs{}
	}
	pairs.Y.Values = pairs.X.Values
	return pairs, originals
}

// appendCodes adds codes whose values will follow that many others.
func appendCodes(all, codes []int32, others int) []int32 {
	all = append(all, codes...)
	added := all[len(all)-len(codes):]
	for i, code := range added {
		added[i] += int32(others) &^ (code >> 31) // data.Missing stays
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
		return ratings.FromPairs(scale, codes[0], codes[1]), nil
	}
	values := data.Values{Texts: names.Texts}
	return ratings.FromArguments(job, sideNames[:], []data.Source{data.Column{Codes: codes[0], Values: values}, data.Column{Codes: codes[1], Values: values}})
}
