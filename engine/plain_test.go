package engine_test

import (
	"math"
	"slices"

	"hragree/engine/stat"
)

// This file has the textbook formulas, as plain sums over pairs. Each item has a weight, so that a
// test can differentiate them.

type distance func(a, b float64) float64

func given(item []float64) []float64 { return slices.DeleteFunc(slices.Clone(item), math.IsNaN) }

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func (m matrix) values() []float64 {
	values := given(slices.Concat(m...))
	slices.Sort(values)
	return slices.Compact(values)
}

func (m matrix) pairableMargins(weights []float64) map[float64]float64 {
	margins := map[float64]float64{}
	for i, item := range m {
		if labels := given(item); len(labels) > 1 {
			for _, label := range labels {
				margins[label] += weights[i]
			}
		}
	}
	return margins
}

func (m matrix) differenceAt(level stat.Level, weights []float64) distance {
	margins, values := m.pairableMargins(weights), m.values()
	upTo := map[float64]float64{}
	total := 0.0
	for _, value := range values {
		total += margins[value]
		upTo[value] = total
	}
	return func(a, b float64) float64 {
		switch {
		case a == b:
			return 0
		case level == stat.Ordinal:
			low, high := min(a, b), max(a, b)
			return square(upTo[high] - upTo[low] + margins[low] - (margins[low]+margins[high])/2)
		case level == stat.Interval:
			return (a - b) * (a - b)
		case level == stat.Ratio:
			return square((a - b) / (a + b))
		}
		return 1
	}
}

func sumOverPairs(labels []float64, d distance) float64 {
	sum := 0.0
	for _, a := range labels {
		for _, b := range labels {
			sum += d(a, b)
		}
	}
	return sum
}

func expectedBetween(first, second map[float64]float64, d distance) float64 {
	sum := 0.0
	for a, p := range first {
		for b, q := range second {
			sum += p * q * d(a, b)
		}
	}
	return sum
}

// plainAlpha returns alpha, and its large-sample form.
func (m matrix) plainAlpha(weights []float64, d distance) (alpha, largeSample float64) {
	var observed, n float64
	for i, item := range m {
		if labels := given(item); len(labels) > 1 {
			observed += weights[i] * sumOverPairs(labels, d) / float64(len(labels)-1)
			n += weights[i] * float64(len(labels))
		}
	}
	margins := m.pairableMargins(weights)
	expected := expectedBetween(margins, margins, d)
	return 1 - (n-1)*observed/expected, 1 - n*observed/expected
}

func (m matrix) alphaAt(level stat.Level) float64 {
	alpha, _ := m.plainAlpha(ones(len(m)), m.differenceAt(level, ones(len(m))))
	return alpha
}

// gwetWeights is 1 less the weights of Gwet (2014), chapter 3.
func gwetWeights(name string, values []float64) distance {
	low, high := values[0], values[len(values)-1]
	raw := func(a, b float64) float64 {
		steps := math.Abs(float64(slices.Index(values, a) - slices.Index(values, b)))
		if a == b {
			return 0
		}
		return map[string]float64{
			"identity": 1, "linear": math.Abs(a - b), "quadratic": (a - b) * (a - b), "radical": math.Sqrt(math.Abs(a - b)),
			"ordinal": (steps + 1) * steps / 2, "ratio": square((a - b) / (a + b)),
			"circular": square(math.Sin(math.Pi * (a - b) / (high - low + 1))), "bipolar": (a - b) * (a - b) / ((a + b - 2*low) * (2*high - a - b)),
		}[name]
	}
	table, largest := map[[2]float64]float64{}, 0.0
	for _, a := range values {
		for _, b := range values {
			table[[2]float64{a, b}], largest = raw(a, b), max(largest, raw(a, b))
		}
	}
	return func(a, b float64) float64 { return table[[2]float64{a, b}] / largest }
}

// margin is a coder's shares of the labels, on the items that another has labelled too.
func (m matrix) margin(weights []float64, coder, other int) map[float64]float64 {
	shares, total := map[float64]float64{}, 0.0
	for i, item := range m {
		if !math.IsNaN(item[coder] + item[other]) {
			shares[item[coder]] += weights[i]
			total += weights[i]
		}
	}
	for label := range shares {
		shares[label] /= total
	}
	return shares
}

func (m matrix) plainLight(weights []float64, d distance) float64 {
	var total, pairs float64
	for g := range m[0] {
		for h := range g {
			var sum, n float64
			for i, item := range m {
				if !math.IsNaN(item[g] + item[h]) {
					sum, n = sum+weights[i]*d(item[g], item[h]), n+weights[i]
				}
			}
			total, pairs = total+1-sum/n/expectedBetween(m.margin(weights, g, h), m.margin(weights, h, g), d), pairs+1
		}
	}
	return total / pairs
}

// plainCoefficients are in the order of hr_coefficients, with alpha in its large-sample form.
func (m matrix) plainCoefficients(weights []float64, d, alphaDifference distance) []float64 {
	var observed, paired, rated, conger, pairs, spread float64
	shares := map[float64]float64{}
	for i, item := range m {
		labels := given(item)
		size := float64(len(labels))
		if size > 1 {
			observed, paired = observed+weights[i]*sumOverPairs(labels, d)/(size*(size-1)), paired+weights[i]
		}
		for _, label := range labels {
			shares[label] += weights[i] / size
			rated += weights[i] / size
		}
	}
	observed /= paired
	for label := range shares {
		shares[label] /= rated
		spread += shares[label] * (1 - shares[label])
	}
	for g := range m[0] {
		for h := range g {
			conger += expectedBetween(m.margin(weights, g, g), m.margin(weights, h, h), d)
			pairs++
		}
	}
	q := float64(len(shares))
	weightSum := q*q - sumOverPairs(m.values(), d)
	_, alpha := m.plainAlpha(weights, alphaDifference)
	return []float64{
		1 - observed, 1 - observed/(conger/pairs), 1 - observed/expectedBetween(shares, shares, d),
		1 - observed/(1-weightSum/(q*q)), 1 - observed/(1-weightSum/(q*(q-1))*spread), alpha, m.plainLight(weights, d),
	}
}
