package stat

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Z is the normal quantile of a two-sided interval.
func Z(conf float64) float64 { return -distuv.UnitNormal.Quantile((1 - conf) / 2) }

// manyDegrees is where the incomplete beta function starts to lose digits, and series take over.
const manyDegrees = 1e5

// T is Student's quantile of a two-sided interval.
func T(conf, degrees float64) float64 {
	switch {
	case degrees < 1:
		return math.NaN()
	case degrees > manyDegrees:
		z := Z(conf) // Abramowitz and Stegun 26.7.5
		return z * (1 + (z*z+1)/(4*degrees) + (5*z*z*z*z+16*z*z+3)/(96*degrees*degrees))
	}
	return -distuv.StudentsT{Sigma: 1, Nu: degrees}.Quantile((1 - conf) / 2)
}

// TwoSidedP is the p-value of a t statistic.
func TwoSidedP(t, degrees float64) float64 {
	switch {
	case math.IsNaN(t) || degrees < 1:
		return math.NaN()
	case degrees > manyDegrees:
		return 2 * distuv.UnitNormal.CDF(-math.Abs(t)*(1-1/(4*degrees))/math.Sqrt(1+t*t/(2*degrees))) // 26.7.8
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: degrees}.CDF(-math.Abs(t))
}

// Wilson is the score interval of a proportion (Wilson 1927); NaN with no trials.
func Wilson(successes, trials, conf float64) (lower, upper float64) {
	z, p := Z(conf), successes/trials
	centre := successes + z*z/2
	half := z * math.Sqrt(trials*p*(1-p)+z*z/4)
	return max(0, min(p, (centre-half)/(trials+z*z))), min(1, max(p, (centre+half)/(trials+z*z)))
}
