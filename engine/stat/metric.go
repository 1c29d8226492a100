// Package stat holds the formulas. Each is a function of count-weighted sums over patterns.
package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/distinct"
	"hragree/engine/ratings"
	"hragree/engine/work"
)

// Metric is how far apart two labels are; 0 from a label to itself.
type Metric interface {
	Between(a, b int32) float64
	// Spread sets field[i] to the sum over j of mass[j] Between(support[i], support[j]), with no
	// matrix of the two. Support ascends.
	Spread(job *work.Job, support []int32, mass, field []float64)
}

// Identity is 1 between any two labels.
type Identity struct{}

// Between implements Metric.
func (Identity) Between(a, b int32) float64 {
	if a == b {
		return 0
	}
	return 1
}

// Spread implements Metric.
func (Identity) Spread(_ *work.Job, _ []int32, mass, field []float64) {
	total := floats.Sum(mass)
	for i := range mass {
		field[i] = total - mass[i]
	}
}

// squared is the squared difference of the labels' positions.
type squared []float64

func (s squared) Between(a, b int32) float64 { return (s[a] - s[b]) * (s[a] - s[b]) }

// Spread takes moments about the weighted mean, so that nothing cancels.
func (s squared) Spread(_ *work.Job, support []int32, mass, field []float64) {
	origin := s[support[floats.MaxIdx(mass)]]
	var total, first, second float64
	for i, label := range support {
		total, first = total+mass[i], first+mass[i]*(s[label]-origin)
	}
	for i, label := range support {
		offset := s[label] - origin - first/total
		field[i] = offset * offset
		second += mass[i] * field[i]
	}
	for i := range support {
		field[i] = total*field[i] + second
	}
}

// absolute is the absolute difference of positions, which rise or fall with the codes.
type absolute []float64

func (s absolute) Between(a, b int32) float64 { return math.Abs(s[a] - s[b]) }

func (s absolute) Spread(_ *work.Job, support []int32, mass, field []float64) {
	clear(field)
	var passed, sum float64
	for i := 1; i < len(support); i++ {
		passed += mass[i-1]
		sum += passed * s.Between(support[i], support[i-1])
		field[i] = sum
	}
	passed, sum = 0, 0
	for i := len(support) - 2; i >= 0; i-- {
		passed += mass[i+1]
		sum += passed * s.Between(support[i], support[i+1])
		field[i] += sum
	}
}

// pairwise is a metric with no shortcut: Spread takes time in the square of the labels.
type pairwise func(a, b int32) float64

func (p pairwise) Between(a, b int32) float64 {
	if a == b {
		return 0
	}
	return p(a, b)
}

func (p pairwise) Spread(job *work.Job, support []int32, mass, field []float64) {
	clear(field)
	for i, a := range support {
		if i%16 == 15 {
			job.Check()
		}
		for j, b := range support[:i] {
			distance := p(a, b)
			field[i] += mass[j] * distance
			field[j] += mass[i] * distance
		}
	}
}

// excessExponent is the power of two by which numbers must be divided, so that their squares and
// sums of these neither overflow nor vanish.
func excessExponent(numbers []float64) int {
	var largest uint64
	for _, number := range numbers {
		largest = max(largest, math.Float64bits(number)<<1) // without its sign
	}
	_, exponent := math.Frexp(math.Float64frombits(largest >> 1))
	return exponent * work.OneIf[int](max(exponent, -exponent) > 64)
}

// inSafeRange divides by a power of two, which is exact.
func inSafeRange(numbers []float64) []float64 {
	exponent := excessExponent(numbers)
	if exponent == 0 {
		return numbers
	}
	scaled := make([]float64, len(numbers))
	half := math.Ldexp(1, -exponent/2) // in two steps, since 2^-exponent itself may overflow
	floats.ScaleTo(scaled, half, numbers)
	floats.Scale(math.Ldexp(1, -exponent+exponent/2), scaled)
	return scaled
}

// fieldOf is Spread over a whole scale.
func fieldOf(job *work.Job, metric Metric, mass []float64) []float64 {
	job.Check()
	field := make([]float64, len(mass))
	metric.Spread(job, distinct.Sequence(len(mass)), mass, field)
	job.Check()
	return field
}

// Tally is scratch memory for a few labels of a large scale, with a mass each.
type Tally struct {
	Support     []int32
	Mass, Field []float64
	dense       []float64
}

// NewTally makes a tally for a scale of that size.
func NewTally(labels int) *Tally { return &Tally{dense: make([]float64, labels)} }

// Add gives a label more mass, which must be above 0.
func (t *Tally) Add(label int32, mass float64) {
	if t.dense[label] == 0 {
		t.Support = append(t.Support, label)
	}
	t.dense[label] += mass
}

// Of is a label's mass.
func (t *Tally) Of(label int32) float64 { return t.dense[label] }

// Reset empties the tally.
func (t *Tally) Reset() {
	for _, label := range t.Support {
		t.dense[label] = 0
	}
	t.Support = t.Support[:0]
}

// Load resets the tally to an item's labels.
func (t *Tally) Load(r *ratings.Ratings, item int) {
	t.Reset()
	for entry := r.Start[item]; entry < r.Start[item+1]; entry++ {
		t.Add(r.Label[entry], float64(r.TimesOf(entry)))
	}
}

// Spread fills Mass and Field, and returns the summed distance over all ordered pairs.
func (t *Tally) Spread(job *work.Job, metric Metric) float64 {
	t.Mass = t.Mass[:0]
	if len(t.Support) == 0 {
		return 0
	}
	if len(t.Support) < max(1024, len(t.dense)/32) {
		slices.Sort(t.Support)
	} else { // one pass over the scale is then quicker
		t.Support = t.Support[:0]
		for label, mass := range t.dense {
			if job.Tick(label); mass != 0 {
				t.Support = append(t.Support, int32(label))
			}
		}
	}
	for _, label := range t.Support {
		t.Mass = append(t.Mass, t.dense[label])
	}
	t.Field = slices.Grow(t.Field[:0], len(t.Mass))[:len(t.Mass)]
	metric.Spread(job, t.Support, t.Mass, t.Field)
	return floats.Dot(t.Mass, t.Field)
}

// Within is each item's summed distance over its ordered pairs of labels, divided by its size less one:
// its share of the coincidence matrix, weighted by the metric. It is 0 for an item with one label.
func Within(job *work.Job, r *ratings.Ratings, metric Metric) []float64 {
	const stretch, fewEntries = 1 << 8, 6
	within := make([]float64, r.Len())
	job.Workers((r.Len()+stretch-1)/stretch, 10*len(r.Label), func(job *work.Job) func(int) {
		var tally *Tally
		return func(part int) {
			for item := part * stretch; item < min(r.Len(), (part+1)*stretch); item++ {
				from, to, sum := r.Start[item], r.Start[item+1], 0.0
				if to-from > fewEntries {
					if tally == nil {
						tally = NewTally(r.Scale.Len())
					}
					tally.Load(r, item)
					sum, to = tally.Spread(job, metric), from
				}
				for a := from + 1; a < to; a++ {
					for b := from; b < a; b++ {
						sum += 2 * float64(r.TimesOf(a)) * float64(r.TimesOf(b)) * metric.Between(r.Label[a], r.Label[b])
					}
				}
				within[item] = sum / float64(max(1, r.Size(item)-1))
			}
		}
	})
	return within
}

// sumOverLabels sums a field over an item's labels.
func sumOverLabels(r *ratings.Ratings, item int, field []float64) float64 {
	sum := 0.0
	for entry := r.Start[item]; entry < r.Start[item+1]; entry++ {
		sum += float64(r.TimesOf(entry)) * field[r.Label[entry]]
	}
	return sum
}

// marginsOf totals each label, with a weight for each item.
func marginsOf(r *ratings.Ratings, weights []float64) []float64 {
	margins, entry := make([]float64, r.Scale.Len()), int32(0)
	for item, end := range r.Start[1:] {
		for weight := weights[item]; entry < end; entry++ {
			margins[r.Label[entry]] += weight * float64(r.TimesOf(entry))
		}
	}
	return margins
}
