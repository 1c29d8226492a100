package resample

import (
	"math/big"
)

// smallStream draws what set.seed(seed); rmultinom(B, n, count / n) does in R.
type smallStream struct {
	generator *generator
	n         float64
	cells     []smallCell
}

type smallCell struct {
	chance
	takesRest bool
	// The probability of no success costs more than the draw, and the trials left stay near their mean.
	firstCached int
	nones       [cachedTrials]float64
}

const cachedTrials = 96

func newSmallStream(seed int64, cells []Cell, emptyLast bool) *smallStream {
	s := &smallStream{generator: seededAsR(seed), cells: make([]smallCell, len(cells))}
	for _, cell := range cells {
		s.n += float64(cell.Count)
	}
	sum := 0.0
	for _, cell := range cells {
		sum += float64(cell.Count) / s.n
	}
	// R holds the mass that is left, and each quotient, in a long double.
	extended := func() *big.Float { return new(big.Float).SetPrec(64) }
	massLeft, mass, quotient := extended(), extended(), extended()
	for _, cell := range cells {
		massLeft.Add(massLeft, mass.SetFloat64(float64(cell.Count)/s.n/sum))
	}
	trialsLeft := int(s.n)
	for i, cell := range cells {
		probability, _ := quotient.Quo(mass.SetFloat64(float64(cell.Count)/s.n/sum), massLeft).Float64()
		massLeft.Sub(massLeft, mass)
		c := &s.cells[i]
		c.chance, c.takesRest = newChance(probability), probability >= 1 || i == len(cells)-1 && !emptyLast
		c.firstCached = trialsLeft - cachedTrials/2
		trialsLeft -= int(cell.Count)
	}
	return s
}

// next draws one replicate's count for each cell.
func (s *smallStream) next(counts []uint16) {
	left := s.n
	for i := range s.cells {
		cell, drawn := &s.cells[i], left
		switch cached := int(left) - cell.firstCached; {
		case left == 0 || cell.takesRest:
		case uint(cached) < cachedTrials && cell.byInversion(left):
			if cell.nones[cached] == 0 {
				cell.nones[cached] = cell.none(left)
			}
			drawn = cell.unfold(cell.invert(s.generator, left, cell.nones[cached]), left)
		default:
			drawn = cell.draw(s.generator, left)
		}
		counts[i] = uint16(drawn)
		left -= drawn
	}
	// R gives anything that rounding leaves over to the last cell, even an empty one; here it stays an item.
	counts[len(counts)-1] += uint16(left)
}
