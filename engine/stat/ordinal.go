package stat

import (
	"gonum.org/v1/gonum/floats"

	"hragree/engine/ratings"
	"hragree/engine/work"
)

// toDoubleRanks turns margins into twice their mid-ranks, on which the ordinal metric is the interval
// one, and returns the summed distance over all pairs of labels. That is a multiple of n^3 less the
// margins' cubes, written as a sum in which nothing cancels.
func toDoubleRanks[T amount](margins []T) float64 {
	var below T
	var before, cubes float64
	for code, margin := range margins {
		upTo := below + margin
		after := float64(upTo)
		margins[code], below, cubes, before = below+upTo, upTo, cubes+(after-before)*before*after, after
	}
	return 2 * before * cubes
}

// toMidRanks turns margins into mid-ranks about their mean.
func toMidRanks(margins []float64) {
	labels := floats.Sum(margins)
	toDoubleRanks(margins)
	floats.AddConst(-labels, margins)
	floats.Scale(0.5, margins)
}

// ordinalAlpha has ranks that every replicate changes, so no distance can be kept between them.
type ordinalAlpha struct {
	tallies *ratings.Ratings
	pairs   []rankedPair // of the tallies with two different labels and no more, which need no inner loop
	others  []int32      // the larger tallies
}

type rankedPair struct{ pattern, low, high int32 }

func newOrdinalAlpha(job *work.Job, t *ratings.Ratings) func(*work.Job) func(counts []float64) float64 {
	o := &ordinalAlpha{tallies: t, pairs: make([]rankedPair, 0, t.Len())}
	for pattern, from := range t.Start[:t.Len()] {
		job.Tick(pattern)
		if labels := t.Start[pattern+1] - from; labels == 2 && t.Size(pattern) == 2 {
			o.pairs = append(o.pairs, rankedPair{int32(pattern), t.Label[from], t.Label[from+1]})
		} else if labels > 1 {
			o.others = append(o.others, int32(pattern))
		}
	}
	o.pairs = inTiles(job, o.pairs, t.Scale.Len(), func(pair *rankedPair) int32 { return pair.high })
	if fitsInt32(t) {
		return ordinalFunction[int32](job, o)
	}
	return ordinalFunction[float64](job, o)
}

func ordinalFunction[T amount](job *work.Job, o *ordinalAlpha) func(*work.Job) func([]float64) float64 {
	entries := newMarginEntries(job, o.tallies)
	return func(job *work.Job) func([]float64) float64 {
		m := newMargins[T](entries, o.tallies)
		return func(counts []float64) float64 {
			labels, within := m.fill(job, counts), 0.0
			overall := toDoubleRanks(m.totals)
			for rest := o.pairs; len(rest) > 0; {
				within += sumPairs(work.Next(job, &rest), m.counts, m.totals)
			}
			for rest := o.others; len(rest) > 0; {
				within += sumMoments(o.tallies, work.Next(job, &rest), counts, m.totals)
			}
			return alphaOf(labels, 2*within, overall)
		}
	}
}

//go:noinline
func sumPairs[T amount](pairs []rankedPair, counts, ranks []T) (total float64) {
	for _, pair := range pairs {
		apart := float64(ranks[pair.high] - ranks[pair.low])
		total += float64(counts[pair.pattern]) * apart * apart
	}
	return total
}

func sumMoments[T amount](t *ratings.Ratings, patterns []int32, counts []float64, ranks []T) (total float64) {
	for _, pattern := range patterns {
		from, to := t.Start[pattern], t.Start[pattern+1]
		size, first, second := spreadOf(t.Label[from:to], t.Times[from:to], ranks)
		total += counts[pattern] * (size*second - first*first) / (size - 1)
	}
	return total
}
