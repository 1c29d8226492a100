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
