package stat

import (
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// NA is a number that is not available.
var NA = math.NaN()

// Z is the normal quantile of a two-sided interval.
func Z(conf float64) float64 { return -distuv.UnitNormal.Quantile((1 - conf) / 2) }

// manyDegrees is where the incomplete beta function starts to lose digits, and series take over.
const manyDegrees = 1e5

// lastT keeps the latest quantile, which costs more than a small job and is asked for by row after row.
var lastT atomic.Pointer[[3]float64]

// T is Student's quantile of a two-sided interval.
func T(conf, degrees float64) float64 {
	last := lastT.Load()
	if last == nil || last[0] != conf || last[1] != degrees {
		last = &[3]float64{conf, degrees, findT(conf, degrees)}
		lastT.Store(last)
	}
	return last[2]
}

func findT(conf, degrees float64) float64 {
	switch {
	case degrees < 1:
		return math.NaN()
	case degrees > manyDegrees/10:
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

// paulson tells where F's distribution is taken from Paulson's (1942) normal approximation to its
// cube root, and returns that approximation's two variances.
func paulson(first, second float64) (a, b float64, applies bool) {
	return 2 / (9 * first), 2 / (9 * second), min(first, second) > manyDegrees
}

// F is the upper quantile of a two-sided interval, for those degrees of freedom.
func F(conf, first, second float64) float64 {
	if !(first > 0 && second > 0) {
		return NA
	}
	if a, b, applies := paulson(first, second); applies {
		z := Z(conf)
		return math.Pow(((1-a)*(1-b)+z*math.Sqrt(a*(1-b)*(1-b)+b*(1-a)*(1-a)-z*z*a*b))/((1-b)*(1-b)-z*z*b), 3)
	}
	rest := mathext.InvRegIncBeta(second/2, first/2, (1-conf)/2)
	return second * (1 - rest) / (first * rest)
}

// UpperP is the p-value of an F statistic.
func UpperP(f, first, second float64) float64 {
	if math.IsNaN(f) {
		return NA
	}
	if a, b, applies := paulson(first, second); applies {
		root := math.Cbrt(f)
		return distuv.UnitNormal.CDF(((1 - a) - (1-b)*root) / math.Sqrt(b*root*root+a))
	}
	return mathext.RegIncBeta(second/2, first/2, second/(second+first*f))
}

// ChiSquaredP is the p-value of a chi-squared statistic.
func ChiSquaredP(value, degrees float64) float64 {
	if math.IsNaN(value) {
		return NA
	}
	return distuv.ChiSquared{K: degrees}.Survival(value)
}

// Wilson is the score interval of a proportion (Wilson 1927); NaN with no trials.
func Wilson(successes, trials, conf float64) (lower, upper float64) {
	z, p := Z(conf), successes/trials
	centre := successes + z*z/2
	half := z * math.Sqrt(trials*p*(1-p)+z*z/4)
	return max(0, min(p, (centre-half)/(trials+z*z))), min(1, max(p, (centre+half)/(trials+z*z)))
}
