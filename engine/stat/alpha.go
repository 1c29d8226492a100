package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/resample"
	"hragree/engine/work"
)

// Level is a level of measurement.
type Level string

// The levels of measurement.
const (
	Nominal  Level = "nominal"
	Ordinal  Level = "ordinal"
	Interval Level = "interval"
	Ratio    Level = "ratio"
)

// Check refuses a word that is no level.
func (l Level) Check(argument string) error {
	_, err := fault.Choose(argument, string(l), string(Nominal), string(Ordinal), string(Interval), string(Ratio))
	return err
}

// Alpha is Krippendorff's (2011) alpha of some tallies, as a function of their counts.
type Alpha struct {
	tallies  *ratings.Ratings
	level    Level
	observed []float64 // the counts in the data

	moments *moments // at the interval level

	// Function returns alpha as a function of the tallies' whole counts, for use by one goroutine.
	Function func(*work.Job) func(counts []float64) float64
}

// NewAlpha prepares alpha. Every tally has at least two labels, and they suit the level.
func NewAlpha(job *work.Job, tallies *ratings.Ratings, level Level) *Alpha {
	a := &Alpha{tallies: tallies, level: level, observed: tallies.Weights()}
	job.Check()
	switch level {
	case Ordinal:
		a.Function = newOrdinalAlpha(job, tallies)
	case Interval:
		a.moments = newMoments(tallies)
		a.Function = func(job *work.Job) func([]float64) float64 {
			terms := a.moments.terms(job)
			return func(counts []float64) float64 { return intervalAlpha(resample.Total(counts, terms)) }
		}
	default:
		if fitsInt32(tallies) {
			withFixedMetric[int32](job, a)
		} else {
			withFixedMetric[float64](job, a)
		}
	}
	return a
}

// withFixedMetric is for a metric whose sum over all pairs of labels needs the whole margins.
func withFixedMetric[T amount](job *work.Job, a *Alpha) {
	overall := differingPairs[T]
	if a.level == Ratio {
		nodes := newRatioNodes(job, a.tallies.Scale.Numbers)
		overall = func(margins []T, _ float64) float64 { return floats.Dot(atNodes(nodes, margins)) }
	}
	entries, each := newMarginEntries(job, a.tallies), Within(job, a.tallies, a.Metric())
	a.Function = func(job *work.Job) func([]float64) float64 {
		m := newMargins[T](entries, a.tallies)
		return func(counts []float64) float64 {
			labels, within := m.fill(job, counts), floats.Dot(counts, each)
			if within == 0 && float64(slices.Max(m.totals)) == labels {
				return NA // one label, which an interpolated metric would not quite see
			}
			return alphaOf(labels, within, overall(m.totals, labels))
		}
	}
}

func differingPairs[T amount](margins []T, labels float64) (pairs float64) {
	for _, margin := range margins {
		pairs += float64(margin) * (labels - float64(margin))
	}
	return pairs
}

// alphaOf is 1 - Do/De, from the number of labels and the summed distances within items and over all pairs.
func alphaOf(labels, within, overall float64) float64 {
	return beyondChance((labels-1)*within, overall)
}

// Margins is how often each label was given.
func (a *Alpha) Margins() []float64 { return marginsOf(a.tallies, a.observed) }

// Metric is the level's difference function, up to a constant factor. The ordinal one is that of the data's margins.
func (a *Alpha) Metric() Metric {
	switch a.level {
	case Ordinal:
		ranks := a.Margins()
		toMidRanks(ranks)
		return squared(ranks)
	case Interval:
		return squared(inSafeRange(a.tallies.Scale.Numbers))
	case Ratio:
		return ratio(a.tallies.Scale.Numbers)
	default:
		return Identity{}
	}
}

// Unit is the factor that takes Metric to the level's own units; for ranks, to shares of all the labels.
func (a *Alpha) Unit() float64 {
	switch a.level {
	case Ordinal:
		return math.Pow(floats.Sum(a.Margins()), -2)
	case Interval:
		return math.Ldexp(1, 2*excessExponent(a.tallies.Scale.Numbers))
	default:
		return 1
	}
}

// Value is alpha of the data; NaN where all the labels are the same.
func (a *Alpha) Value(job *work.Job) float64 {
	if a.level == Interval {
		return intervalAlpha(a.moments.total(job, a.observed))
	}
	return a.Function(job)(a.observed)
}

// Replicates bootstraps alpha over a sample whose patterns are the tallies.
func (a *Alpha) Replicates(job *work.Job, plan resample.Plan, sample resample.Sample) []float64 {
	if a.level == Interval {
		return plan.RunSums(job, sample, a.moments.terms(job), intervalAlpha)
	}
	return plan.Run(job, sample, 1, func(job *work.Job) resample.Statistic {
		alpha := a.Function(job)
		return func(counts, values []float64) { values[0] = alpha(counts) }
	})[0]
}

// PercentAgreement is the share of the coincidence matrix on its diagonal.
func PercentAgreement(job *work.Job, tallies *ratings.Ratings) float64 {
	var matching, labels float64
	var agreed, pairs int64 // the items with two labels, which need no division
	times, counts, from := tallies.Times, tallies.Count[:tallies.Len()], int32(0)
	for pattern, to := range tallies.Start[1:][:len(counts)] {
		var size, same int64
		for _, given := range times[from:to] {
			size, same = size+int64(given), same+int64(given)*int64(given-1)
		}
		if from = to; size == 2 {
			agreed, pairs = agreed+counts[pattern]*same, pairs+counts[pattern]
			continue
		}
		job.Tick(pattern)
		matching, labels = matching+float64(counts[pattern])*float64(same)/float64(size-1), labels+float64(counts[pattern])*float64(size)
	}
	return (matching + float64(agreed)) / (labels + 2*float64(pairs))
}

// Coincidences is the coincidence matrix, row by row.
func Coincidences(job *work.Job, tallies *ratings.Ratings) []float64 {
	k := int32(tallies.Scale.Len())
	matrix := make([]float64, k*k)
	for pattern := range tallies.Len() {
		from, to := tallies.Start[pattern], tallies.Start[pattern+1]
		if pattern%64 == 0 {
			job.Check()
		}
		share := float64(tallies.Count[pattern]) / float64(tallies.Size(pattern)-1)
		for a := from; a < to; a++ {
			row, mass := matrix[tallies.Label[a]*k:], share*float64(tallies.Times[a])
			row[tallies.Label[a]] += mass * float64(tallies.Times[a]-1)
			for b := a + 1; b < to; b++ {
				row[tallies.Label[b]] += mass * float64(tallies.Times[b])
			}
		}
	}
	for row := range k {
		for column := range row {
			matrix[row*k+column] = matrix[column*k+row]
		}
	}
	return matrix
}
