package stat

import (
	"math"
	"slices"

	"hragree/engine/ratings"
	"hragree/engine/resample"
	"hragree/engine/work"
)

// moments are the terms of interval alpha: each tally's size, first and second moments, and Within.
type moments struct {
	tallies   *ratings.Ratings
	positions []float64
	middle    float64
}

// newMoments takes them about the median of the lowest labels of evenly spaced items. Every resample is
// near it, which is not so of the mean where there is an outlier.
func newMoments(tallies *ratings.Ratings) *moments {
	const enough = 101
	m := &moments{tallies: tallies, positions: inSafeRange(tallies.Scale.Numbers)}
	total := tallies.Total()
	sample, next, passed := make([]float64, 0, enough), total/(2*enough), int64(0)
	for pattern, count := range tallies.Count {
		for passed += count; passed > next; next = int64(2*len(sample)+1) * total / (2 * enough) {
			sample = append(sample, m.positions[tallies.Label[tallies.Start[pattern]]])
		}
	}
	slices.Sort(sample)
	m.middle = sample[len(sample)/2]
	return m
}

// spreadOf gives a tally's size, and its sum and sum of squares about its own first label, so that a
// small spread keeps its digits.
func spreadOf[T amount](labels, times []int32, positions []T) (size, sum, squares float64) {
	for i, label := range labels {
		offset, mass := float64(positions[label]-positions[labels[0]]), float64(times[i])
		size, sum, squares = size+mass, sum+mass*offset, squares+mass*offset*offset
	}
	return size, sum, squares
}

// fill writes the terms of the tallies from the first on.
func (m *moments) fill(first int, terms []resample.Sums) {
	label, times, positions := m.tallies.Label, m.tallies.Times, m.positions
	from := m.tallies.Start[first]
	for i, to := range m.tallies.Start[first+1:][:len(terms)] {
		size, sum, squares := spreadOf(label[from:to], times[from:to], positions)
		shift, t := positions[label[from]]-m.middle, &terms[i]
		t[0], t[1], t[2], t[3] = size, sum+size*shift, squares+shift*(2*sum+size*shift), 2*(size*squares-sum*sum)/(size-1)
		from = to
	}
}

func (m *moments) terms(job *work.Job) []resample.Sums {
	terms := make([]resample.Sums, m.tallies.Len())
	job.Ranges(len(terms), 10, func(from, to int) { m.fill(from, terms[from:to]) })
	return terms
}

// total adds up the terms without storing them all.
func (m *moments) total(job *work.Job, counts []float64) (sums resample.Sums) {
	var terms [128]resample.Sums
	for from := 0; from < len(counts); from += len(terms) {
		job.Tick(from | (len(terms) - 1))
		size := min(len(terms), len(counts)-from)
		m.fill(from, terms[:size])
		part := resample.Total(counts[from:from+size], terms[:size])
		sums.Add(1, &part)
	}
	return sums
}

func intervalAlpha(sums resample.Sums) float64 {
	labels, first, second, within := sums[0], sums[1], sums[2], sums[3]
	overall := 2 * (labels*second - first*first)
	if within == 0 && overall < 1e-12*labels*second {
		return math.NaN() // one label, and rounding
	}
	return alphaOf(labels, within, overall)
}
