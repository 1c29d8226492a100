package stat

import (
	"hragree/engine/ratings"
	"hragree/engine/work"
)

// toMidRanks turns margins into mid-ranks about their mean, on which the ordinal metric is the interval
// one, and returns the summed distance over all pairs of labels.
func toMidRanks(margins []float64, labels float64) float64 {
	below, squares := -labels/2, 0.0
	for code, margin := range margins {
		rank := below + margin/2
		margins[code], below = rank, below+margin
		squares += margin * rank * rank
	}
	return 2 * labels * squares
}

// rankedWithin sums Within for ranks that every replicate changes, so that no distance can be kept.
type rankedWithin struct {
	tallies *ratings.Ratings
	pairs   []rankedPair // of the tallies with two labels, which need no inner loop
	others  []int32      // the tallies with more
}

type rankedPair struct {
	pattern, low, high int32
	weight             float64
}

func newRankedWithin(job *work.Job, t *ratings.Ratings) *rankedWithin {
	w := &rankedWithin{tallies: t, pairs: make([]rankedPair, 0, t.Len())}
	for pattern, from := range t.Start[:t.Len()] {
		job.Tick(pattern)
		if labels := t.Start[pattern+1] - from; labels == 2 {
			weight := float64(t.Times[from]) * float64(t.Times[from+1]) / float64(t.Size(pattern)-1)
			w.pairs = append(w.pairs, rankedPair{int32(pattern), t.Label[from], t.Label[from+1], weight})
		} else if labels > 2 {
			w.others = append(w.others, int32(pattern))
		}
	}
	return w
}

func (w *rankedWithin) sum(job *work.Job, counts, ranks []float64) float64 {
	total := 0.0
	for rest := w.pairs; len(rest) > 0; {
		total += sumPairs(work.Next(job, &rest), counts, ranks)
	}
	t := w.tallies
	for rest := w.others; len(rest) > 0; {
		for _, pattern := range work.Next(job, &rest) {
			from, to := t.Start[pattern], t.Start[pattern+1]
			origin, size, first, second := ranks[t.Label[from]], float64(t.Times[from]), 0.0, 0.0
			for entry := from + 1; entry < to; entry++ {
				offset, mass := ranks[t.Label[entry]]-origin, float64(t.Times[entry])
				size, first, second = size+mass, first+mass*offset, second+mass*offset*offset
			}
			total += counts[pattern] * (size*second - first*first) / (size - 1)
		}
	}
	return 2 * total
}

func sumPairs(pairs []rankedPair, counts, ranks []float64) (total float64) {
	for i := range pairs {
		pair := &pairs[i]
		apart := ranks[pair.high] - ranks[pair.low]
		total += counts[pair.pattern] * pair.weight * apart * apart
	}
	return total
}
