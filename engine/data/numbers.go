package data

import (
	"math"

	"golang.org/x/exp/constraints"
)

// NumberCoder codes the numbers of a column, a stretch of cells at a time.
type NumberCoder struct {
	numbers []float64
	rows    int
	whole   []int32 // code + 1 of the integers from smallest: labels, and ids that count the rows
	seen    map[float64]int32
	repeats int
	gaveUp  bool
}

const (
	smallest = -128
	// Past this many distinct numbers with few repeats, looking for repeats costs more than it saves.
	trialSize = 1024
)

// NewNumberCoder prepares for a column of that length.
func NewNumberCoder(rows int) *NumberCoder { return &NumberCoder{rows: rows} }

// Column is the column with the given codes.
func (c *NumberCoder) Column(codes []int32) Column {
	return Column{Codes: codes, Values: Values{Numbers: c.numbers}, Compact: !c.gaveUp}
}

// CodeNumbers writes the code of each cell; NaN is Missing.
func CodeNumbers[T constraints.Integer | constraints.Float](coder *NumberCoder, cells []T, codes []int32) {
	codes = codes[:len(cells)]
	for i := 0; i < len(cells); i++ {
		if i += codeKnown(coder.whole, cells[i:], codes[i:]); i < len(cells) {
			codes[i] = coder.add(float64(cells[i]))
		}
	}
}

// codeKnown codes cells up to the first that needs more than a look-up. With no call in it, its loop stays in registers.
func codeKnown[T constraints.Integer | constraints.Float](whole []int32, cells []T, codes []int32) int {
	codes = codes[:len(cells)]
	var zero T
	signed := zero-1 < 0
	for i, cell := range cells {
		integer := int64(cell)
		code := Missing
		if at := uint64(integer - smallest); at < uint64(len(whole)) && T(integer) == cell && (signed || integer >= 0) {
			code += whole[at]
		}
		if code == Missing && !math.IsNaN(float64(cell)) {
			return i
		}
		codes[i] = code
	}
	return len(cells)
}

func (c *NumberCoder) add(number float64) int32 {
	code := int32(len(c.numbers))
	switch {
	case number >= smallest && number < float64(2*c.rows-smallest) && number == math.Trunc(number):
		at := int(number) - smallest
		if at >= len(c.whole) {
			c.whole = append(c.whole, make([]int32, at+at/2-len(c.whole)+1)...)
		}
		c.whole[at] = code + 1
	case c.gaveUp:
	case len(c.seen) < trialSize || c.repeats > len(c.seen)/16 && len(c.seen) < 64*trialSize:
		if known, ok := c.seen[number]; ok {
			c.repeats++
			return known
		}
		if c.seen == nil {
			c.seen = map[float64]int32{}
		}
		c.seen[number] = code
	default:
		c.gaveUp, c.numbers = true, append(make([]float64, 0, c.rows), c.numbers...)
	}
	c.numbers = append(c.numbers, number)
	return code
}

// NumberColumn makes a column of numbers; NaN is missing.
func NumberColumn(numbers []float64) Column {
	coder, codes := NewNumberCoder(len(numbers)), make([]int32, len(numbers))
	CodeNumbers(coder, numbers, codes)
	return coder.Column(codes)
}
