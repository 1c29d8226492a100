package stat

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/work"
)

// LabelEffect is the agreement on one label against all the others.
type LabelEffect struct{ Given, Prevalence, Specific, Alpha float64 }

// ByLabel sets each label against the rest.
func (a *Alpha) ByLabel(job *work.Job) []LabelEffect {
	t, margins := a.tallies, a.Margins()
	missed, labels := make([]float64, len(margins)), floats.Sum(margins)
	for pattern, count := range a.observed {
		job.Tick(pattern)
		size := float64(t.Size(pattern))
		for entry := t.Start[pattern]; entry < t.Start[pattern+1]; entry++ {
			times := float64(t.Times[entry])
			missed[t.Label[entry]] += count * times * (size - times) / (size - 1)
		}
	}
	effects := make([]LabelEffect, len(margins))
	for label, given := range margins {
		effects[label] = LabelEffect{given, given / labels, 1 - missed[label]/given, alphaOf(labels, missed[label], given*(labels-given))}
	}
	return effects
}

// Confusion is two labels that were given to the same items.
type Confusion struct {
	First, Second int32
	Coincidences  float64 // their cell of the coincidence matrix
	Distance      float64 // their two cells, weighted by the metric
}

const mostConfusionSteps = 2e9

// Confusions returns the pairs of labels with the most distance, one row of the coincidence matrix at a
// time. It is not ok where that would take too long.
func (a *Alpha) Confusions(job *work.Job, most int) (worst []Confusion, ok bool) {
	t, metric := a.tallies, a.Metric()
	shares, steps := make([]float64, t.Len()), 0.0
	for pattern, count := range a.observed {
		entries := float64(t.Start[pattern+1] - t.Start[pattern])
		shares[pattern], steps = count/float64(t.Size(pattern)-1), steps+entries*entries/2
	}
	if steps > mostConfusionSteps {
		return nil, false
	}
	index, row, least := newIndex(job, t, t.Label, t.Scale.Len()), NewTally(t.Scale.Len()), 0.0
	prune := func() {
		slices.SortFunc(worst, func(a, b Confusion) int {
			return cmp.Or(cmp.Compare(b.Distance, a.Distance), cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second))
		})
		if len(worst) > most {
			worst, least = worst[:most], worst[most-1].Distance
		}
	}
	for first := range int32(t.Scale.Len()) {
		job.Tick(int(first)<<4 | 0xf)
		row.Reset()
		for i, own := range index.Entries(int(first)) {
			job.Tick(i)
			pattern := index.Item[own]
			for entry := own + 1; entry < t.Start[pattern+1]; entry++ {
				row.Add(t.Label[entry], shares[pattern]*float64(t.Times[own])*float64(t.Times[entry]))
			}
		}
		for _, second := range row.Support {
			if distance := 2 * row.Of(second) * metric.Between(first, second); distance > least {
				worst = append(worst, Confusion{first, second, row.Of(second), distance})
			}
		}
		if len(worst) > 4*most {
			prune()
		}
	}
	prune()
	return worst, true
}
