package resample

import (
	"math/big"
	"math/bits"
)

// smallStream draws what set.seed(seed); rmultinom(B, n, count / n) does in R.
type smallStream struct {
	generator *generator
	n         int
	cells     []smallCell
	steps     []steps // keptTrials for each cell, filled on first use
	touched   steps
}

type smallCell struct {
	chance
	firstKept           int // the trials of the cell's first steps
	takesRest, hasSteps bool
}

// steps are the first four values of a binomial's distribution function, to 15 bits each. A single
// item's draw is nearly always under four, and from a number of trials near its mean, so they settle
// it with no arithmetic and no branch to mispredict.
type steps uint64

const (
	keptTrials       = 96 // six standard deviations of the trials that are left, at most
	eachLane   steps = 0x0001_0001_0001_0001
	laneTops         = eachLane << 15
	lookAhead        = 4
)

func (c *chance) steps(trials float64) steps {
	var packed steps
	mass, total := c.none(trials), 0.0
	for k := range 4 {
		total += mass
		packed |= steps(min(total*(1<<15), 1<<15-1)) << (16 * k)
		mass = c.after(mass, float64(k), trials)
	}
	return packed
}

// place counts the steps below a generator's output, if its leading bits are enough to tell.
func (s steps) place(output uint32) (below int, settled bool) {
	lanes := steps(output>>17)*eachLane | laneTops
	reached, passed := (lanes-s)&laneTops, (lanes-s-eachLane)&laneTops
	return bits.OnesCount64(uint64(reached)), reached == passed && reached>>63 == 0
}

func newSmallStream(seed int64, cells []Cell, emptyLast bool) *smallStream {
	s := &smallStream{generator: seededAsR(seed), cells: make([]smallCell, len(cells)), steps: make([]steps, keptTrials*(len(cells)+lookAhead))}
	for _, cell := range cells {
		s.n += int(cell.Count)
	}
	n, sum := float64(s.n), 0.0
	for _, cell := range cells {
		sum += float64(cell.Count) / n
	}
	// R holds the mass that is left, and each quotient, in a long double.
	extended := func() *big.Float { return new(big.Float).SetPrec(64) }
	massLeft, mass, quotient := extended(), extended(), extended()
	for _, cell := range cells {
		massLeft.Add(massLeft, mass.SetFloat64(float64(cell.Count)/n/sum))
	}
	trialsLeft := s.n
	for i, cell := range cells {
		probability, _ := quotient.Quo(mass.SetFloat64(float64(cell.Count)/n/sum), massLeft).Float64()
		massLeft.Sub(massLeft, mass)
		c := &s.cells[i]
		c.chance, c.takesRest = newChance(probability), probability >= 1 || i == len(cells)-1 && !emptyLast
		c.firstKept = trialsLeft - keptTrials/2
		c.hasSteps = cell.Count == 1 && !c.mirrored && !c.takesRest && c.byInversion(float64(c.firstKept+keptTrials))
		trialsLeft -= int(cell.Count)
	}
	return s
}

// next draws one replicate's count for each cell.
func (s *smallStream) next(counts []uint16) {
	left, twister, touched := s.n, s.generator.twister, s.touched
	for i := range s.cells {
		cell, drawn := &s.cells[i], left
		switch kept := left - cell.firstKept; {
		case left == 0 || cell.takesRest:
		case cell.hasSteps && uint(kept) < keptTrials:
			at, output := i*keptTrials+kept, twister.Uint32()
			touched |= s.steps[at+lookAhead*keptTrials] // fetches a later cell's steps in time
			var settled bool
			if drawn, settled = s.steps[at].place(output); !settled {
				if s.steps[at] == 0 {
					s.steps[at] = cell.steps(float64(left))
				}
				drawn = int(cell.invert(s.generator, float64(left), uniformOf(output)))
			}
		default:
			drawn = int(cell.draw(s.generator, float64(left)))
		}
		counts[i] = uint16(drawn)
		left -= drawn
	}
	s.touched = touched
	// R gives anything that rounding leaves over to the last cell, even an empty one; here it stays an item.
	counts[len(counts)-1] += uint16(left)
}
