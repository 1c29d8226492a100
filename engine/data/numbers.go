package data

import (
	"math"

	"golang.org/x/exp/constraints"
)

// NumberCoder codes the numbers of a column, a stretch of cells at a time. The zero value is ready.
type NumberCoder struct {
	Numbers []float64
	small   [smallSpan]int32 // code + 1 of the integers from smallest
	seen    map[float64]int32
	repeats int
}

const (
	smallest  = -128
	smallSpan = 1024
	// Past this many distinct numbers with few repeats, looking for repeats costs more than it saves.
	trialSize = 2048
)

// CodeNumbers writes the code of each cell; NaN is Missing. Rows is the length of the whole column.
func CodeNumbers[T constraints.Integer | constraints.Float](coder *NumberCoder, cells []T, codes []int32, rows int) {
	codes = codes[:len(cells)]
	for i, cell := range cells {
		whole := int64(cell)
		if at := uint64(whole - smallest); at < smallSpan && T(whole) == cell && coder.small[at] != 0 {
			codes[i] = coder.small[at] - 1
		} else if number := float64(cell); math.IsNaN(number) {
			codes[i] = Missing
		} else {
			codes[i] = coder.add(number, rows)
		}
	}
}

func (c *NumberCoder) add(number float64, rows int) int32 {
	code := int32(len(c.Numbers))
	switch {
	case number >= smallest && number < smallest+smallSpan && number == math.Trunc(number):
		c.small[int(number)-smallest] = code + 1
	case len(c.seen) < trialSize || c.repeats > len(c.seen)/8 && len(c.seen) < 32*trialSize:
		if known, ok := c.seen[number]; ok {
			c.repeats++
			return known
		}
		if c.seen == nil {
			c.seen = map[float64]int32{}
		}
		c.seen[number] = code
	case cap(c.Numbers) < rows:
		c.Numbers = append(make([]float64, 0, rows), c.Numbers...)
	}
	c.Numbers = append(c.Numbers, number)
	return code
}

// NumberColumn makes a column of numbers; NaN is missing.
func NumberColumn(numbers []float64) Column {
	var coder NumberCoder
	codes := make([]int32, len(numbers))
	CodeNumbers(&coder, numbers, codes, len(numbers))
	return Column{Codes: codes, Values: Values{Numbers: coder.Numbers}}
}
