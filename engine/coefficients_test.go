package engine_test

import (
	"fmt"
	"math"
	"testing"

	"hragree/engine"
	"hragree/engine/stat"
)

// The standard errors are checked against numerical derivatives of the plain formulas.
func TestCoefficientsEqualThePlainFormulas(t *testing.T) {
	for seed, weights := range stat.WeightNames[:8] {
		for _, coders := range []int{2, 3, 7} {
			random := seeded(10*seed + coders)
			m := synthetic(random, 30, coders, 0.6, 0, among(random, 1, 2, 3, 4, 6, 9, 10, 12))
			for item := 20; item < len(m) && coders > 2; item++ {
				for range coders {
					m[item][1+random.IntN(coders-1)] = math.NaN()
				}
			}
			d := gwetWeights(weights, m.values())
			alphaDifference := func(counts []float64) distance {
				if weights == "ordinal" {
					return m.differenceAt(stat.Ordinal, counts)
				}
				return d
			}
			at := func(item int, step float64) []float64 {
				counts := ones(len(m))
				counts[item] += step
				return m.plainCoefficients(counts, d, alphaDifference(counts))
			}
			variances, paired := make([]float64, lightRow+1), 0.0
			for item := range m {
				const step = 1e-4
				above, below := at(item, step), at(item, -step)
				for row := range variances {
					variances[row] += square((above[row] - below[row]) / (2 * step))
				}
				paired += float64(min(1, len(given(m[item]))-1))
			}
			want := at(0, 0)
			want[alphaRow], _ = m.plainAlpha(ones(len(m)), alphaDifference(ones(len(m))))
			for row, got := range coefficients(m.input(), weights) {
				if coders > 2 {
					variances[row] *= paired / (paired - 1)
				}
				what := fmt.Sprint(weights, ", ", coders, " coders, ", got.Statistic)
				near(t, what, got.Estimate, want[row], 1e-10)
				near(t, what+" SE", got.SE, math.Sqrt(variances[row]), 1e-7)
			}
		}
	}
}

// With many items on few labels, Light's kappa takes another route.
func TestLightsKappaOfManyCoders(t *testing.T) {
	random := seeded(5)
	m := synthetic(random, 150, 12, 0.4, 0.2, among(random, 1, 2, 4))
	d := gwetWeights("linear", m.values())
	variance := 0.0
	for item := range m {
		above, below := ones(len(m)), ones(len(m))
		above[item], below[item] = 1.0001, 0.9999
		variance += square((m.plainLight(above, d) - m.plainLight(below, d)) / 2e-4)
	}
	got := coefficients(m.input(), "linear")[lightRow]
	near(t, "Light's kappa", got.Estimate, m.plainLight(ones(len(m)), d), 1e-10)
	near(t, "its SE", got.SE, math.Sqrt(variance*150/149), 1e-7)
}

func TestTwoCodersGetTheNumbersOfAgreement(t *testing.T) {
	random := seeded(1)
	m := synthetic(random, 80, 2, 0.7, 0.2, among(random, 1, 2, 3))
	request := engine.DefaultAgreement()
	request.X.Column, request.Y = m.column(0), m.column(1)
	two, all := must(engine.Agreement(ctx, request)).Stats, coefficients(m.input(), "identity")
	for _, rows := range [][2]engine.Stat{{two[1], all[congerRow].Stat}, {two[3], all[gwetRow].Stat}} {
		near(t, rows[0].Statistic, rows[1].Estimate, rows[0].Estimate, 1e-14)
		near(t, rows[0].Statistic+" SE", rows[1].SE, rows[0].SE, 1e-14)
	}
	near(t, "lower limit of AC1", all[gwetRow].Lower, two[3].Lower, 1e-14)
}

func TestItemsWithOneLabelDoNotInflateTheError(t *testing.T) {
	random := seeded(2)
	m := synthetic(random, 100, 3, 0.85, 0, among(random, 1, 2, 3))
	before := coefficients(m.input(), "identity")
	for item := range 100 {
		m = append(m, []float64{m[item][0], math.NaN(), math.NaN()})
	}
	for row, after := range coefficients(m.input(), "identity") {
		near(t, after.Statistic+" ratio of SEs", after.SE/before[row].SE, 1, 0.02)
	}
}

func TestFinitePopulationCorrection(t *testing.T) {
	random := seeded(3)
	request := engine.DefaultCoefficients()
	request.Ratings, request.Population = synthetic(random, 60, 3, 0.7, 0, among(random, 1, 2)).input(), 80
	infinite := coefficients(request.Ratings, "identity")
	for row, got := range must(engine.Coefficients(ctx, request)).Stats {
		near(t, got.Statistic, got.SE, infinite[row].SE*math.Sqrt(1-60.0/80), 1e-14)
	}
}
