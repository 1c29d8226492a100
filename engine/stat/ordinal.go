package stat

import (
	"golang.org/x/exp/constraints"
	"gonum.org/v1/gonum/floats"

	"hragree/engine/ratings"
	"hragree/engine/work"
)

// toMidRanks turns margins into mid-ranks about their mean, on which the ordinal metric is the interval
// one, and returns the summed distance over all pairs of labels.
func toMidRanks[T constraints.Float](margins []T, labels float64) float64 {
	below, squares := -labels/2, 0.0
	for code, stored := range margins {
		margin := float64(stored)
		rank := below + 0.5*margin
		margins[code], below = T(rank), below+margin
		squares += margin * rank * rank
	}
	return 2 * labels * squares
}

// ordinalAlpha has ranks that every replicate changes, so no distance can be kept between them.
type ordinalAlpha struct {
	tallies *ratings.Ratings
	sizes   []float64
	pairs   []rankedPair // of the tallies with two labels, which need no inner loop
	others  []int32      // the tallies with more
}

type rankedPair struct {
	pattern, low, high int32
	weight             float64
}

// newOrdinalAlpha holds margins and ranks in single precision where that is exact, since with many
// labels the time goes on fetching them.
func newOrdinalAlpha(job *work.Job, t *ratings.Ratings) func(*work.Job) func(counts []float64) float64 {
	o := &ordinalAlpha{tallies: t, sizes: make([]float64, t.Len()), pairs: make([]rankedPair, 0, t.Len())}
	for pattern, from := range t.Start[:t.Len()] {
		job.Tick(pattern)
		o.sizes[pattern] = float64(t.Size(pattern))
		if labels := t.Start[pattern+1] - from; labels == 2 {
			weight := float64(t.Times[from]) * float64(t.Times[from+1]) / (o.sizes[pattern] - 1)
			o.pairs = append(o.pairs, rankedPair{int32(pattern), t.Label[from], t.Label[from+1], weight})
		} else if labels > 2 {
			o.others = append(o.others, int32(pattern))
		}
	}
	if float64(t.Total())*floats.Max(o.sizes) < 1<<23 {
		return ordinalFunction[float32](job, o)
	}
	return ordinalFunction[float64](job, o)
}

func ordinalFunction[T constraints.Float](job *work.Job, o *ordinalAlpha) func(*work.Job) func([]float64) float64 {
	entries := newMarginEntries[T](job, o.tallies)
	return func(job *work.Job) func([]float64) float64 {
		ranks := make([]T, o.tallies.Scale.Len())
		return func(counts []float64) float64 {
			entries.fill(job, counts, ranks)
			labels, within := floats.Dot(counts, o.sizes), 0.0
			overall := toMidRanks(ranks, labels)
			for rest := o.pairs; len(rest) > 0; {
				within += sumPairs(work.Next(job, &rest), counts, ranks)
			}
			for rest := o.others; len(rest) > 0; {
				within += sumMoments(o.tallies, work.Next(job, &rest), counts, ranks)
			}
			return alphaOf(labels, 2*within, overall)
		}
	}
}

func sumPairs[T constraints.Float](pairs []rankedPair, counts []float64, ranks []T) (total float64) {
	for i := range pairs {
		pair := &pairs[i]
		apart := float64(ranks[pair.high] - ranks[pair.low])
		total += counts[pair.pattern] * pair.weight * apart * apart
	}
	return total
}

func sumMoments[T constraints.Float](t *ratings.Ratings, patterns []int32, counts []float64, ranks []T) (total float64) {
	for _, pattern := range patterns {
		from, to := t.Start[pattern], t.Start[pattern+1]
		origin, size, first, second := ranks[t.Label[from]], float64(t.Times[from]), 0.0, 0.0
		for entry := from + 1; entry < to; entry++ {
			offset, mass := float64(ranks[t.Label[entry]]-origin), float64(t.Times[entry])
			size, first, second = size+mass, first+mass*offset, second+mass*offset*offset
		}
		total += counts[pattern] * (size*second - first*first) / (size - 1)
	}
	return total
}
