package stat

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/ratings"
	"hragree/engine/work"
)

// Linear is a statistic with each pattern's influence on it: n times its derivative by that pattern's
// count. The variance of the influences gives Gwet's (2008, 2014) linearised standard error.
type Linear struct {
	Value     float64
	Influence []float64
}

// Deviation is the root mean square influence: the standard error times the root of the number of items.
func (l Linear) Deviation(weights []float64) float64 {
	if math.IsNaN(l.Value) {
		return math.NaN()
	}
	squares := 0.0
	for pattern, weight := range weights {
		squares += weight * l.Influence[pattern] * l.Influence[pattern]
	}
	return math.Sqrt(squares / floats.Sum(weights))
}

// Unsteadiness is the relative standard error of Deviation itself, from the influences' kurtosis.
func (l Linear) Unsteadiness(weights []float64) float64 {
	var second, fourth float64
	for pattern, weight := range weights {
		square := l.Influence[pattern] * l.Influence[pattern]
		second, fourth = second+weight*square, fourth+weight*square*square
	}
	return math.Sqrt(max(0, fourth/(second*second)-1/floats.Sum(weights))) / 2
}

// beyondChance is every coefficient's form, for an observed and a chance disagreement.
func beyondChance(observed, chance float64) float64 {
	if !(chance > 0) {
		return NA
	}
	return 1 - observed/chance
}

// corrected is beyondChance with its influences.
func corrected(observed, chance Linear) Linear {
	value := beyondChance(observed.Value, chance.Value)
	influence := make([]float64, len(observed.Influence))
	floats.AddScaled(influence, -1/chance.Value, observed.Influence)
	if chance.Influence != nil {
		floats.AddScaled(influence, (1-value)/chance.Value, chance.Influence)
	}
	return Linear{Value: value, Influence: influence}
}

// Coefficients are the chance-corrected coefficients of counted patterns, under weights 1 - metric.
// An item with one label counts towards chance agreement alone, as in Gwet (2014).
type Coefficients struct {
	Weights []float64 // the patterns' counts

	job      *work.Job
	patterns *ratings.Ratings
	metric   Metric
	n        float64
	sizes    []float64
	within   []float64
	observed Linear    // the mean item disagreement
	shares   []float64 // each label's mean share of an item
}

// NewCoefficients prepares the coefficients. Every pattern has a label, and some pattern has two.
func NewCoefficients(job *work.Job, patterns *ratings.Ratings, metric Metric) *Coefficients {
	c := &Coefficients{Weights: patterns.Weights(), job: job, patterns: patterns, metric: metric, within: Within(job, patterns, metric)}
	c.n = floats.Sum(c.Weights)
	c.sizes = c.each(func(pattern int) float64 { return float64(patterns.Size(pattern)) })
	c.observed = c.quotient(
		func(pattern int) float64 { return c.within[pattern] / c.sizes[pattern] },
		func(pattern int) float64 { return min(1, c.sizes[pattern]-1) })
	c.shares = marginsOf(patterns, c.each(func(pattern int) float64 { return c.Weights[pattern] / c.sizes[pattern] }))
	normalise(c.shares)
	return c
}

// normalise divides by the sum, so that a lone label's share is exactly 1.
func normalise(mass []float64) {
	total := floats.Sum(mass)
	for i := range mass {
		mass[i] /= total
	}
}

func (c *Coefficients) each(value func(pattern int) float64) []float64 {
	values := make([]float64, c.patterns.Len())
	c.job.Ranges(len(values), 10, func(from, to int) {
		for pattern := from; pattern < to; pattern++ {
			values[pattern] = value(pattern)
		}
	})
	return values
}

// quotient is the ratio of two sums over the items.
func (c *Coefficients) quotient(above, below func(pattern int) float64) Linear {
	tops, bottoms := c.each(above), c.each(below)
	bottom := floats.Dot(c.Weights, bottoms)
	value := floats.Dot(c.Weights, tops) / bottom
	floats.AddScaled(tops, -value, bottoms)
	floats.Scale(c.n/bottom, tops)
	return Linear{Value: value, Influence: tops}
}

// pooled is the mean distance of two labels drawn from the items' mean shares.
func (c *Coefficients) pooled(metric Metric) Linear {
	field := fieldOf(c.job, metric, c.shares)
	value := floats.Dot(c.shares, field)
	return Linear{Value: value, Influence: c.each(func(pattern int) float64 {
		return 2 * (sumOverLabels(c.patterns, pattern, field)/c.sizes[pattern] - value)
	})}
}

// uniform is the mean distance of two labels drawn evenly from the scale.
func (c *Coefficients) uniform() float64 {
	even := make([]float64, c.patterns.Scale.Len())
	floats.AddConst(1/float64(len(even)), even)
	return floats.Dot(even, fieldOf(c.job, c.metric, even))
}

// Agreement is the mean, over the items with two labels or more, of their weighted share of agreeing pairs.
func (c *Coefficients) Agreement() Linear { return corrected(c.observed, Linear{Value: 1}) }

// Fleiss is Scott's pi, and Fleiss's (1971) kappa for more coders.
func (c *Coefficients) Fleiss() Linear { return corrected(c.observed, c.pooled(c.metric)) }

// BrennanPrediger is Brennan and Prediger's (1981) coefficient, which is PABAK without weights.
func (c *Coefficients) BrennanPrediger() Linear {
	return corrected(c.observed, Linear{Value: c.uniform()})
}

// gwetFactor turns the chance that two pooled labels differ into Gwet's chance agreement.
func gwetFactor(labels, uniformDistance float64) float64 {
	return (1 - uniformDistance) * labels / (labels - 1)
}

// Gwet is AC1, and AC2 with weights.
func (c *Coefficients) Gwet() Linear {
	factor := gwetFactor(float64(c.patterns.Scale.Len()), c.uniform())
	chance := c.pooled(Identity{})
	chance.Value = 1 - factor*chance.Value
	floats.Scale(-factor, chance.Influence)
	return corrected(c.observed, chance)
}

// Conger is Cohen's kappa, and Conger's (1980) for more coders: chance is the mean distance between
// the margins of two different coders. The patterns must know their coders.
func (c *Coefficients) Conger() Linear {
	r := c.patterns
	index := IndexByCoder(c.job, r)
	totals, everyone, coders := make([]float64, len(r.Coders)), make([]float64, r.Scale.Len()), 0.0
	tally := NewTally(r.Scale.Len())
	load := func(coder int) {
		c.job.Check()
		tally.Reset()
		for i, entry := range index.Entries(coder) {
			c.job.Tick(i)
			tally.Add(r.Label[entry], c.Weights[index.Item[entry]])
		}
	}
	for coder := range totals {
		load(coder)
		for _, label := range tally.Support {
			totals[coder] += tally.Of(label)
		}
		for _, label := range tally.Support {
			everyone[label] += tally.Of(label) / totals[coder]
		}
		coders += min(1, totals[coder])
	}
	field, others := fieldOf(c.job, c.metric, everyone), make([]float64, r.Scale.Len())
	chance, pairs := Linear{Influence: make([]float64, r.Len())}, coders*(coders-1)
	for coder, total := range totals {
		load(coder)
		tally.Spread(c.job, c.metric)
		mean := 0.0
		for i, label := range tally.Support {
			c.job.Tick(i)
			others[label] = field[label] - tally.Field[i]/total
			mean += tally.Mass[i] / total * others[label]
		}
		chance.Value += mean / pairs
		for i, entry := range index.Entries(coder) {
			c.job.Tick(i)
			chance.Influence[index.Item[entry]] += 2 / pairs * c.n / total * (others[r.Label[entry]] - mean)
		}
	}
	return corrected(c.observed, chance)
}

// Krippendorff is alpha with the metric as its difference function; with ranked, the ordinal one.
// Its influences are those of the large-sample form, without the factor (N - 1) / N, as in Gwet (2014).
func (c *Coefficients) Krippendorff(ranked bool) Linear {
	sizes := c.each(func(pattern int) float64 { return c.sizes[pattern] * min(1, c.sizes[pattern]-1) })
	shares := marginsOf(c.patterns, c.each(func(pattern int) float64 { return c.Weights[pattern] * min(1, sizes[pattern]) }))
	labels := floats.Sum(shares)
	normalise(shares)
	metric, within := c.metric, c.within
	var ranks squared
	if ranked {
		ranks = append(ranks, shares...)
		toMidRanks(ranks)
		metric, within = ranks, Within(c.job, c.patterns, ranks)
	}
	observed := c.quotient(func(pattern int) float64 { return within[pattern] }, func(pattern int) float64 { return sizes[pattern] })
	field := fieldOf(c.job, metric, shares)
	chance := Linear{Value: floats.Dot(shares, field), Influence: make([]float64, len(sizes))}
	// throughShares adds the influence of a derivative by each label's share.
	throughShares := func(influence, slope []float64) {
		mean := floats.Dot(shares, slope)
		floats.Add(influence, c.each(func(pattern int) float64 {
			return c.n / labels * (min(1, sizes[pattern])*sumOverLabels(c.patterns, pattern, slope) - sizes[pattern]*mean)
		}))
	}
	floats.Scale(2, field)
	throughShares(chance.Influence, field)
	if ranked {
		observedSlope, chanceSlope := c.rankSlopes(ranks, shares, labels)
		throughShares(observed.Influence, observedSlope)
		throughShares(chance.Influence, chanceSlope)
	}
	alpha := corrected(observed, chance)
	alpha.Value = alphaOf(labels, labels*observed.Value, labels*labels*chance.Value)
	return alpha
}

// rankSlopes are the derivatives of both disagreements by each label's share, through the mid-ranks
// that it moves: its own by a half, and all above it by one.
func (c *Coefficients) rankSlopes(ranks, shares []float64, labels float64) (observed, chance []float64) {
	r := c.patterns
	observed, chance = make([]float64, len(ranks)), make([]float64, len(ranks))
	for pattern, size := range c.sizes {
		c.job.Tick(pattern)
		sum := sumOverLabels(r, pattern, ranks)
		for entry := r.Start[pattern]; size > 1 && entry < r.Start[pattern+1]; entry++ {
			observed[r.Label[entry]] += 4 * c.Weights[pattern] * float64(r.TimesOf(entry)) * (size*ranks[r.Label[entry]] - sum) / (size - 1) / labels
		}
	}
	floats.Scale(4, floats.MulTo(chance, shares, ranks))
	for _, slopes := range [][]float64{observed, chance} {
		above := 0.0
		for code := len(slopes) - 1; code >= 0; code-- {
			slopes[code], above = above+slopes[code]/2, above+slopes[code]
		}
	}
	return observed, chance
}
