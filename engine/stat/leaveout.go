package stat

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/ratings"
	"hragree/engine/work"
)

// CoderEffect is what one coder does to the agreement.
type CoderEffect struct {
	Agreement    float64 // over the coder's labels, the mean share of the item's other labels that match
	AlphaWithout float64
}

// sums are alpha's sums under one metric, with what is needed to take labels out of them.
type sums struct {
	metric          Metric
	within, overall float64
	field           []float64 // each label's summed distance to all the labels given
	entryField      []float64 // the same, within each tally
	pairs           []float64 // each tally's summed distance over its ordered pairs
}

func (a *Alpha) fillSums(job *work.Job, s *sums, metric Metric, margins []float64, tally *Tally) {
	t := a.tallies
	if s.pairs == nil {
		s.entryField, s.pairs = make([]float64, len(t.Label)), make([]float64, t.Len())
	}
	s.metric, s.field, s.within = metric, fieldOf(job, metric, margins), 0
	s.overall = floats.Dot(margins, s.field)
	for pattern, count := range a.observed {
		job.Tick(pattern)
		tally.Load(t, pattern)
		s.pairs[pattern] = tally.Spread(job, metric)
		copy(s.entryField[t.Start[pattern]:], tally.Field)
		s.within += count * s.pairs[pattern] / float64(t.Size(pattern)-1)
	}
}

// WithoutEach takes each coder's labels out of alpha's sums, at the cost of that coder's items.
// The ordinal metric moves with the margins, so there each coder also costs a pass over the tallies.
// The patterns are the tallies of a, from ratings that know their coders.
func (a *Alpha) WithoutEach(job *work.Job, patterns ratings.Patterns) []CoderEffect {
	r, t, margins := patterns.Source, a.tallies, a.Margins()
	index, labels := IndexByCoder(job, r), floats.Sum(margins)
	var whole sums
	a.fillSums(job, &whole, a.Metric(), margins, NewTally(len(margins)))
	effects := make([]CoderEffect, len(r.Coders))
	job.Workers(len(effects), 20*len(r.Label), func(job *work.Job) func(int) {
		removed, ranked := NewTally(len(margins)), sums{}
		var places []int32 // of the coder's labels among the tallies' entries
		return func(coder int) {
			job.Progress(coder, len(effects))
			removed.Reset()
			places = places[:0]
			var given, matched float64
			for i, entry := range index.Entries(coder) {
				job.Tick(i)
				item := index.Item[entry]
				first, pattern, count := r.Start[item], patterns.Of[item], float64(r.CountOf(int(item)))
				at, _ := slices.BinarySearch(t.Label[t.Start[pattern]:t.Start[pattern+1]], r.Label[entry])
				place, others := t.Start[pattern]+int32(at), r.Start[item+1]-first-1
				places = append(places, place)
				given, matched = given+count, matched+count*float64(t.Times[place]-1)/float64(others)
				if removed.Add(r.Label[entry], count); others == 1 { // the other label loses its partner
					removed.Add(r.Label[2*first+1-entry], count)
				}
			}
			s := &whole
			if a.level == Ordinal {
				ranks := slices.Clone(margins)
				for _, label := range removed.Support {
					ranks[label] -= removed.Of(label)
				}
				toMidRanks(ranks, floats.Sum(ranks))
				s = &ranked
				a.fillSums(job, s, squared(ranks), margins, NewTally(len(margins)))
			}
			within, overall, left := s.within, s.overall+removed.Spread(job, s.metric), labels
			for i, label := range removed.Support {
				overall, left = overall-2*removed.Mass[i]*s.field[label], left-removed.Mass[i]
			}
			for i, entry := range index.Entries(coder) {
				job.Tick(i)
				item := index.Item[entry]
				pairs, others := s.pairs[patterns.Of[item]], float64(r.Start[item+1]-r.Start[item]-1)
				change := -pairs / others
				if others > 1 {
					change += (pairs - 2*s.entryField[places[i]]) / (others - 1)
				}
				within += float64(r.CountOf(int(item))) * change
			}
			effects[coder] = CoderEffect{Agreement: matched / given, AlphaWithout: alphaOf(left, max(0, within), overall)}
			// Where the coder held nearly all the spread, the difference has lost its digits.
			if overall < 1e-4*s.overall {
				effects[coder].AlphaWithout = a.recomputed(job, r.Without(int32(coder)))
			}
		}
	})
	return effects
}

func (a *Alpha) recomputed(job *work.Job, r *ratings.Ratings) float64 {
	if r, _ = r.WithAtLeast(job, 2); r.Len() == 0 {
		return NA
	}
	return NewAlpha(job, r.Tallies(job).Ratings, a.level).Value(job)
}
