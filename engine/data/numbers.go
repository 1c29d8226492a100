package data

import (
	"math"
	"math/bits"
	"slices"

	"golang.org/x/exp/constraints"

	"hragree/engine/work"
)

// NumberCoder codes the numbers of a column, a stretch of cells at a time.
type NumberCoder struct {
	numbers []float64
	rows    int
	reach   int     // the most that whole grows to
	whole   []int32 // code + 1 of the integers from smallest: labels, and ids that count the rows; its length is a power of two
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
func NewNumberCoder(rows int) *NumberCoder {
	return &NumberCoder{rows: rows, reach: 1 << bits.Len(uint(rows+rows/2-2*smallest)), whole: make([]int32, 1)}
}

// Column is the column with the given codes.
func (c *NumberCoder) Column(codes []int32) Column {
	return Column{Codes: codes, Values: Values{Numbers: c.numbers}, Compact: !c.gaveUp, AllUsed: true}
}

// CodeNumbers writes the code of each cell; NaN is Missing.
func CodeNumbers[T constraints.Integer | constraints.Float](coder *NumberCoder, cells []T, codes []int32) {
	codes = codes[:len(cells)]
	for i := 0; i < len(cells); i++ {
		if coder.gaveUp {
			coder.numbers = listAll(coder.numbers, cells[i:], codes[i:])
			return
		}
		if isInteger := T(1)/2 == 0; isInteger {
			i += codeIntegers(coder, cells[i:], codes[i:])
		} else {
			i += codeKnown(coder.whole, cells[i:], codes[i:])
		}
		if i < len(cells) {
			codes[i] = coder.add(float64(cells[i]))
		}
	}
}

// codeIntegers codes cells up to the first that needs more room.
func codeIntegers[T constraints.Integer | constraints.Float](coder *NumberCoder, cells []T, codes []int32) int {
	whole, numbers, size, codes := coder.whole, coder.numbers[:cap(coder.numbers)], len(coder.numbers), codes[:len(cells)]
	var zero T
	i := 0
	for ; i < len(cells); i++ {
		cell := cells[i]
		at := uint64(int64(cell) - smallest)
		if at >= uint64(len(whole)) || zero-1 > 0 && int64(cell) < 0 {
			break
		}
		if whole[at] == 0 {
			if size == len(numbers) {
				break
			}
			numbers[size], whole[at] = float64(cell), int32(size+1)
			size++
		}
		codes[i] = whole[at] - 1
	}
	coder.numbers = numbers[:size]
	return i
}

// codeKnown codes cells up to the first that needs more than a look-up. With no call in it, its loop
// stays in registers, and gaps cost it no branch.
func codeKnown[T constraints.Integer | constraints.Float](whole []int32, cells []T, codes []int32) int {
	codes = codes[:len(cells)]
	mask := int64(len(whole) - 1)
	for i, cell := range cells {
		at := (int64(cell) - smallest) & mask
		code := whole[at] & -work.OneIf[int32](T(at+smallest) == cell)
		if code|work.OneIf[int32](math.IsNaN(float64(cell))) == 0 {
			return i
		}
		codes[i] = code - 1
	}
	return len(cells)
}

// listAll gives every cell but NaN a code of its own.
func listAll[T constraints.Integer | constraints.Float](numbers []float64, cells []T, codes []int32) []float64 {
	size := len(numbers)
	numbers, codes = numbers[:size+len(cells)], codes[:len(cells)]
	for i, cell := range cells {
		isGap := work.OneIf[int](math.IsNaN(float64(cell)))
		numbers[size], codes[i] = float64(cell), int32(size|-isGap)
		size += 1 - isGap
	}
	return numbers[:size]
}

func (c *NumberCoder) add(number float64) int32 {
	code := int32(len(c.numbers))
	switch {
	case number >= smallest && number < float64(c.reach+smallest) && number == math.Trunc(number):
		at := int(number) - smallest
		if at >= len(c.whole) {
			c.whole = append(c.whole, make([]int32, 1<<bits.Len(uint(at))-len(c.whole))...)
		}
		c.whole[at] = code + 1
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
	if len(c.numbers) == cap(c.numbers) {
		c.numbers = slices.Grow(c.numbers, min(c.rows, max(8, 3*len(c.numbers)))) // append's quarter steps would copy it five times over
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
