package stat

import (
	"math"
	"testing"
)

// The expected values are R's qt, pt and qbeta, on both sides of manyDegrees.

func expectClose(t *testing.T, what string, degrees, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got/want-1) < tolerance) {
		t.Errorf("%s at %v degrees is %.15g, want %.15g", what, degrees, got, want)
	}
}

func TestStudent(t *testing.T) {
	for degrees, want := range map[float64]float64{1: 12.7062047361747, 30: 2.04227245630124, 99999: 1.95998770777184, 100001: 1.95998770729738, 1e10: 1.95996398477728} {
		expectClose(t, "the quantile", degrees, T(0.95, degrees), want, 1e-9)
	}
	for degrees, want := range map[float64]float64{30: 0.00538996406565194, 100001: 0.00270046087741614} {
		expectClose(t, "the p-value", degrees, TwoSidedP(-3, degrees), want, 1e-7)
	}
}

func TestF(t *testing.T) {
	for _, c := range [][3]float64{
		{5, 15, 3.57641534927906}, {99999, 399996, 1.0098333417313}, {100001, 400004, 1.00983324306307},
		{1e7, 4e7, 1.00098031619592}, {3.5, 1e8, 2.93202990729568}, {1e8, 3.5, 10.3283414468237},
	} {
		expectClose(t, "the quantile", c[0], F(0.95, c[0], c[1]), c[2], 1e-6)
		expectClose(t, "the p-value", c[0], UpperP(c[2], c[0], c[1]), 0.025, 1e-5)
	}
}
