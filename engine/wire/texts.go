package wire

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/exp/constraints"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// locator gives the places in the buffer of the cells from the first on.
type locator func(first int, cells []distinct.Span) error

// codeTexts numbers the distinct cells.
func (b *bufferColumn) codeTexts(job *work.Job, known *distinct.Coder, locate locator) ([]int32, error) {
	codes, batch := make([]int32, b.Length), make([]distinct.Span, min(b.Length, distinct.Batch))
	for first := 0; first < b.Length; first += len(batch) {
		job.Tick(first | (distinct.Batch - 1))
		cells := batch[:min(len(batch), b.Length-first)]
		if err := locate(first, cells); err != nil {
			return nil, err
		}
		if b.mask != nil {
			for i, masked := range b.mask[first:][:len(cells)] {
				cells[i].Size &= work.NonZero(uint64(masked)) - 1
			}
		}
		known.Code(distinct.View(b.cells), cells, codes[first:])
	}
	return codes, nil
}

func between[T constraints.Signed](b *bufferColumn, offsets []T) locator {
	return func(first int, cells []distinct.Span) error {
		from, size := int(offsets[first]), len(b.cells)
		for i, end := range offsets[first+1:][:len(cells)] {
			to := int(end)
			if from < 0 || to < from || to > size {
				return b.malformed("has the offsets %d and %d in row %d, in a buffer of %d byte(s)", from, to, first+i+1, size)
			}
			cells[i], from = distinct.Span{From: from, Size: to - from}, to
		}
		return nil
	}
}

// codeUTF8 numbers the cells on from the texts that are known.
func (b *bufferColumn) codeUTF8(job *work.Job, known *distinct.Coder) ([]int32, error) {
	var locate locator
	if len(b.offsets) == 4*(b.Length+1) {
		locate = between(b, view[int32](b.offsets, b.Length+1))
	} else {
		locate = between(b, view[int64](b.offsets, b.Length+1))
	}
	texts := known.Texts()
	first, start := texts.Len(), len(texts.Bytes)
	codes, err := b.codeTexts(job, known, locate)
	if err == nil && !labels.IsASCII(distinct.View(texts.Bytes[start:])) {
		for code := first; code < texts.Len(); code++ {
			if job.Tick(code); !utf8.ValidString(texts.At(code)) {
				return nil, b.notText(slices.Index(codes, int32(code)), texts.At(code))
			}
		}
	}
	return codes, err
}

func readUTF8(b *bufferColumn, job *work.Job) (data.Column, error) {
	known := distinct.NewCoder(b.Length)
	defer known.Close()
	codes, err := b.codeUTF8(job, known)
	return data.Column{Codes: codes, Values: data.Values{Texts: *known.Texts()}, Compact: true}, err
}

// ReadWith implements data.Sharer.
func (b *bufferColumn) ReadWith(job *work.Job, source data.Source) (columns []data.Column, err error) {
	other, ok := source.(*bufferColumn)
	if !ok || b.Type != "utf8" || other.Type != "utf8" {
		return nil, nil
	}
	known, columns := distinct.NewCoder(b.Length), make([]data.Column, 2)
	defer known.Close()
	for i, column := range []*bufferColumn{b, other} {
		if columns[i].Codes, err = column.codeUTF8(job, known); err != nil {
			return nil, err
		}
	}
	columns[0].Values.Texts, columns[1].Values.Texts = *known.Texts(), *known.Texts()
	return columns, nil
}

func (b *bufferColumn) notText(row int, text string) error {
	return fault.Setting("`%s` has %s in row %d, which is not valid UTF-8 text. Read the file again with its own encoding.", b.path, fault.Quote(text), row+1)
}

func readUTF32(b *bufferColumn, job *work.Job) (data.Column, error) {
	known := distinct.NewCoder(b.Length)
	defer known.Close()
	codes, err := b.codeTexts(job, known, func(first int, cells []distinct.Span) error {
		for i := range cells {
			cells[i] = distinct.Span{From: (first + i) * b.stride, Size: 4 * b.Width}
		}
		return nil
	})
	column, padded := data.Column{Codes: codes}, known.Texts()
	for code := range padded.Len() {
		job.Tick(code)
		points := view[rune](padded.Bytes[4*b.Width*code:], b.Width)
		for len(points) > 0 && points[len(points)-1] == 0 {
			points = points[:len(points)-1]
		}
		for _, point := range points {
			if !utf8.ValidRune(point) {
				return column, b.notText(slices.Index(codes, int32(code)), string(points))
			}
		}
		column.Values.Texts.Append(string(points))
	}
	return column, err
}
