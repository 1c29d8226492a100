package stat

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/distinct"
	"hragree/engine/ratings"
	"hragree/engine/work"
)

// CoderEffect is what one coder does to the agreement.
type CoderEffect struct {
	Agreement    float64 // over the coder's labels, the mean share of the item's other labels that match
	AlphaWithout float64
}

// removal is what taking one label out of an item does. There is one for each entry of the tallies.
type removal struct {
	label, orphan int32   // the orphan is the label that loses its only partner, or -1
	matched       float64 // the share of the item's other labels that match
	change        float64 // in the item's Within
}

// sums are alpha's sums under one metric, with what is needed to take labels out of them.
type sums struct {
	metric          Metric
	within, overall float64
	field           []float64 // each label's summed distance to all the labels given
	removals        []removal
}

func (a *Alpha) fillSums(job *work.Job, s *sums, metric Metric, margins []float64) {
	t, tally := a.tallies, NewTally(len(margins))
	s.metric, s.field, s.within, s.removals = metric, fieldOf(job, metric, margins), 0, slices.Grow(s.removals[:0], len(t.Label))
	s.overall = floats.Dot(margins, s.field)
	for pattern, count := range a.observed {
		job.Tick(pattern)
		tally.Load(t, pattern)
		pairs, others := tally.Spread(job, metric), float64(t.Size(pattern)-1)
		s.within += count * pairs / others
		for i, label := range tally.Support {
			r := removal{label: label, orphan: -1, matched: (tally.Mass[i] - 1) / others, change: -pairs / others}
			if others > 1 {
				r.change += (pairs - 2*tally.Field[i]) / (others - 1)
			} else {
				r.orphan = tally.Support[len(tally.Support)-1-i]
			}
			s.removals = append(s.removals, r)
		}
	}
}

// placesByCoder lists, for each coder, the entries of the tallies that hold its labels, and their items'
// counts if those have any. Going through the items once, in order, spares each coder a search.
func placesByCoder(job *work.Job, patterns ratings.Patterns) (start, places []int32, counts []int64) {
	r := patterns.Source
	slots := distinct.NewSlots(job, r.Coder, len(r.Coders))
	places = make([]int32, slots.Len())
	if r.Count != nil {
		counts = make([]int64, len(places))
	}
	placeOf := make([]int32, r.Scale.Len())
	for item, pattern := range patterns.Of {
		job.Tick(item)
		for place := patterns.Start[pattern]; place < patterns.Start[pattern+1]; place++ {
			placeOf[patterns.Label[place]] = place
		}
		from, to := r.Start[item], r.Start[item+1]
		for i, coder := range r.Coder[from:to] {
			next := slots.Take(coder)
			if places[next] = placeOf[r.Label[from:to][i]]; counts != nil {
				counts[next] = r.Count[item]
			}
		}
	}
	return slots.Starts(), places, counts
}

// takeLabels is the inner loop of WithoutEach. Counts may be nil.
func takeLabels(removed *Tally, removals []removal, places []int32, counts []int64) (agreement, change float64) {
	given := 0.0
	for i, place := range places {
		r, count := &removals[place], 1.0
		if counts != nil {
			count = float64(counts[i])
		}
		given, agreement, change = given+count, agreement+count*r.matched, change+count*r.change
		if removed.Add(r.label, count); r.orphan >= 0 {
			removed.Add(r.orphan, count)
		}
	}
	return agreement / given, change
}

// WithoutEach takes each coder's labels out of alpha's sums, at the cost of that coder's items.
// The ordinal metric moves with the margins, so there each coder also costs a pass over the tallies.
// The patterns are the tallies of a, from ratings that know their coders.
func (a *Alpha) WithoutEach(job *work.Job, patterns ratings.Patterns) []CoderEffect {
	margins := a.Margins()
	labels, effects := floats.Sum(margins), make([]CoderEffect, len(patterns.Source.Coders))
	start, places, counts := placesByCoder(job, patterns)
	var whole sums
	a.fillSums(job, &whole, a.Metric(), margins)
	job.Workers(len(effects), 20*len(places), func(job *work.Job) func(int) {
		removed, ranked := NewTally(len(margins)), sums{}
		// takeOut tallies a coder's labels, and returns its agreement and the change in the sum of Within.
		takeOut := func(coder int, s *sums) (agreement, change float64) {
			removed.Reset()
			own, weights := places[start[coder]:start[coder+1]], counts
			if counts != nil {
				weights = counts[start[coder]:]
			}
			return takeLabels(removed, s.removals, own, weights)
		}
		return func(coder int) {
			job.Progress(coder, len(effects))
			s := &whole
			agreement, change := takeOut(coder, s)
			if a.level == Ordinal {
				ranks := slices.Clone(margins)
				for _, label := range removed.Support {
					ranks[label] -= removed.Of(label)
				}
				toMidRanks(ranks)
				s = &ranked
				a.fillSums(job, s, squared(ranks), margins)
				_, change = takeOut(coder, s)
			}
			overall, left := s.overall+removed.Spread(job, s.metric), labels
			for i, label := range removed.Support {
				overall, left = overall-2*removed.Mass[i]*s.field[label], left-removed.Mass[i]
			}
			effects[coder] = CoderEffect{Agreement: agreement, AlphaWithout: alphaOf(left, max(0, s.within+change), overall)}
			// Where the coder held nearly all the spread, the difference has lost its digits.
			if overall < 1e-4*s.overall {
				effects[coder].AlphaWithout = a.recomputed(job, patterns.Source.Without(int32(coder)))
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
