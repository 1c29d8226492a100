package sheet

import (
	"slices"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// grid collects a file's rows, before it is known which one is the header.
type grid struct {
	columns []*coder
	rows    []int32 // the numbers of the rows that have any text
	widths  []int32 // how many cells each of them was written with
	room    int     // the rows that are expected
}

// coder lists each text of a column once, for as long as texts repeat.
type coder struct {
	codes  []int32
	texts  distinct.Set
	single [256]int32 // code + 1 of the texts of one byte
	unique bool
}

// trialSize is how many texts show that a column holds ids or measurements, where looking for repeats does not pay.
const trialSize = 4096

func (c *coder) code(text string) int32 {
	switch {
	case text == "" || (text[0] <= ' ' || text[0] >= 128) && labels.Clean(text) == "":
		return data.Missing
	case c.unique:
		c.texts.Append(text)
		return int32(c.texts.Len() - 1)
	}
	code, _ := c.texts.Add(text)
	if len(text) == 1 {
		c.single[text[0]] = code + 1
	}
	if c.unique = c.texts.Len() > trialSize && 2*c.texts.Len() > len(c.codes); c.unique {
		rest := cap(c.codes) - len(c.codes)
		c.texts.Ends, c.texts.Bytes = slices.Grow(c.texts.Ends, rest), slices.Grow(c.texts.Bytes, rest*(len(c.texts.Bytes)/len(c.codes)+2))
	}
	return code
}

// add appends a row, unless it is empty.
func (g *grid) add(number int, cells []string) error {
	if cells := max(len(cells), len(g.columns)) * len(g.rows); cells > data.MostLabels {
		return tooManyCells()
	}
	if len(cells) > len(g.columns) {
		g.widen(len(cells))
	}
	height, isEmpty := len(g.rows), true
	for i, column := range g.columns {
		code := data.Missing
		if i < len(cells) {
			if text := cells[i]; len(text) == 1 && column.single[text[0]] != 0 {
				code = column.single[text[0]] - 1
			} else {
				code = column.code(text)
			}
		}
		column.codes, isEmpty = append(column.codes, code), isEmpty && code == data.Missing
	}
	if isEmpty {
		for _, column := range g.columns {
			column.codes = column.codes[:height]
		}
		return nil
	}
	if g.rows == nil {
		g.rows, g.widths = make([]int32, 0, g.room), make([]int32, 0, g.room)
	}
	g.rows, g.widths = append(g.rows, int32(number)), append(g.widths, int32(len(cells)))
	return nil
}

func tooManyCells() error {
	return fault.New(fault.TooLarge, "The table has over %d cells, the most that one call takes.", data.MostLabels)
}

func (g *grid) widen(width int) {
	for len(g.columns) < width {
		// A file of short lines and one very long one must not reserve their product.
		codes := make([]int32, 0, min(g.room, 1<<24/width))
		g.columns = append(g.columns, &coder{codes: append(codes, slices.Repeat([]int32{data.Missing}, len(g.rows))...)})
	}
}

// join gives the sheet the rows of consecutive grids, and returns the rows' widths.
func (s *Sheet) join(job *work.Job, parts ...*grid) ([]int32, error) {
	var rows, widths [][]int32
	width, height := 0, 0
	for _, part := range parts {
		rows, widths = append(rows, part.rows), append(widths, part.widths)
		width, height = max(width, len(part.columns)), height+len(part.rows)
	}
	if width*height > data.MostLabels {
		return nil, s.Errorf("%v", tooManyCells())
	}
	for _, part := range parts {
		part.widen(width)
	}
	s.Rows, s.Columns = slices.Concat(rows...), make([]*Column, width)
	job.Each(width, width*height, func(_ *work.Job, i int) {
		column := &Column{Column: data.Column{Codes: make([]int32, 0, height)}, Number: i + 1}
		size, count := 0, 0
		for _, part := range parts {
			size, count = size+len(part.columns[i].texts.Bytes), count+part.columns[i].texts.Len()
		}
		column.Values.Texts = distinct.Texts{Bytes: make([]byte, 0, size), Ends: make([]int64, 0, count)}
		for _, part := range parts {
			column.extend(part.columns[i])
			part.columns[i] = nil
		}
		s.Columns[i] = column
	})
	return slices.Concat(widths...), nil
}

// extend appends a part's cells. Short lists of texts are merged, which lets the engine count equal rows.
func (c *Column) extend(part *coder) {
	texts := &c.Values.Texts
	recode := distinct.Sequence(part.texts.Len())
	if texts.Len()+part.texts.Len() <= trialSize {
		var merged distinct.Set
		for i := range texts.Len() {
			merged.Add(texts.At(i))
		}
		for i := range recode {
			recode[i], _ = merged.Add(part.texts.At(i))
		}
		*texts = merged.Texts
	} else {
		for i := range recode {
			recode[i] += int32(texts.Len())
		}
		texts.Extend(part.texts.Texts)
	}
	c.Codes = appendRecoded(c.Codes, part.codes, recode)
}

// Compact lists each text once.
func (c *Column) Compact() {
	var known distinct.Set
	recode := make([]int32, c.Values.Len())
	for i := range recode {
		recode[i], _ = known.Add(c.Values.Texts.At(i))
	}
	c.Codes, c.Values.Texts = appendRecoded(c.Codes[:0], c.Codes, recode), known.Texts
}

func appendRecoded(out, codes, recode []int32) []int32 {
	for _, code := range codes {
		if code != data.Missing {
			code = recode[code]
		}
		out = append(out, code)
	}
	return out
}
