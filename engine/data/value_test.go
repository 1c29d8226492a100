package data

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestNumbersHaveTheirShortestSpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200_000 {
		unit := math.Pow10(random.IntN(13))
		number := math.Round(random.NormFloat64()*math.Pow10(random.IntN(12)-4)*unit) / unit
		want := strconv.FormatFloat(number, 'f', -1, 64)
		if got := NumberValue(number).String(); math.Abs(number) >= 1e-6 && got != want {
			t.Fatalf("%s is spelled %s", want, got)
		}
	}
}

// Ids far above the number of rows come before and after those that make the table of integers grow.
func TestACompactColumnHasEachNumberOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for rows := 10; rows < 3000; rows += 37 {
		cells := make([]int64, rows)
		for row := range cells {
			cells[row] = int64(random.IntN(20)*rows/3 - 130)
		}
		coder, codes := NewNumberCoder(rows), make([]int32, rows)
		CodeNumbers(coder, cells, codes)
		column, seen := coder.Column(codes), map[int64]bool{}
		for row, cell := range cells {
			if seen[cell] = true; column.At(row).Number != float64(cell) {
				t.Fatalf("%d is read as %v", cell, column.At(row))
			}
		}
		if !column.Compact || column.Values.Len() != len(seen) {
			t.Fatalf("%d different numbers have %d values", len(seen), column.Values.Len())
		}
	}
}
