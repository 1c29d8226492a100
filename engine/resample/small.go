package resample

import (
	"math"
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
	// A single item's draw is nearly always under five, from a number of trials near its mean. So for
	// those numbers of trials, the first steps of its distribution function are kept, as generator outputs.
	firstKept int
	steps     []steps
}

type steps [5]uint32

// keptTrials is six standard deviations of the trials that are left, at most.
const keptTrials = 96

func (c *smallCell) fill(s *steps, trials float64) {
	mass, total := c.none(trials), 0.0
	for k := range s {
		total += mass
		// The last output below the step.
		s[k], mass = uint32(min(math.Ceil(total*0x1p32), 0x1p32)-1), c.after(mass, float64(k), trials)
	}
}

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
		if cell.Count == 1 && !c.mirrored && !c.takesRest {
			c.firstKept = max(1, trialsLeft-keptTrials/2)
			c.steps = make([]steps, min(trialsLeft+min(keptTrials/2, 8*trialsLeft), int(s.n)+1)-c.firstKept)
		}
		trialsLeft -= int(cell.Count)
	}
	return s
}

// next draws one replicate's count for each cell.
func (s *smallStream) next(counts []uint16) {
	left := int(s.n)
	for i := range s.cells {
		cell, drawn := &s.cells[i], left
		if kept := left - cell.firstKept; uint(kept) < uint(len(cell.steps)) {
			at, output := &cell.steps[kept], s.generator.twister.Uint32()
			if at[0] == 0 {
				cell.fill(at, float64(left))
			}
			past := func(k int) int { return int((uint64(at[k]) - uint64(output)) >> 63) } // no branch to mispredict
			if drawn = past(0) + past(1) + past(2) + past(3); output > at[4] {
				drawn = int(cell.invert(s.generator, float64(left), uniformOf(output)))
			}
		} else if left > 0 && !cell.takesRest {
			drawn = int(cell.draw(s.generator, float64(left)))
		}
		counts[i] = uint16(drawn)
		left -= drawn
	}
	// R gives anything that rounding leaves over to the last cell, even an empty one; here it stays an item.
	counts[len(counts)-1] += uint16(left)
}
