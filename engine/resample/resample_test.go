package resample

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext/prng"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"hragree/engine/work"
)

// The R package's tests hold the small stream to rmultinom on hundreds of tables.
func TestUniformsAreThoseOfR(t *testing.T) {
	// set.seed(seed); runif(1) in R 4.2
	for seed, want := range map[int64]float64{1: 0.2655086631421, 42: 0.914806043496355} {
		if got := seededAsR(seed).uniform(); math.Abs(got-want) > 1e-13 {
			t.Errorf("seed %d starts with %v, want %v", seed, got, want)
		}
	}
}

func TestWordsAreSplitMix64(t *testing.T) {
	var word uint64
	state, peer := uint64(5), prng.NewSplitMix64(5)
	for i := range 100 {
		if state, word = splitMix(state); word != peer.Uint64() {
			t.Fatalf("word %d differs from gonum's", i)
		}
	}
}

func drawn(counts []int64, resamples int, watched ...int) [][]float64 {
	return Plan{B: resamples, Seed: 3}.Run(work.Background(), Sample{Counts: counts}, len(watched)+1, func(*work.Job) Statistic {
		return func(counts, values []float64) {
			for i, pattern := range watched {
				values[i] = counts[pattern]
			}
			values[len(watched)] = floats.Sum(counts)
		}
	})
}

func TestLargeStreamHasTheMultinomialsMoments(t *testing.T) {
	const resamples = 20_000
	for _, c := range []struct {
		counts  []int64
		watched []int
	}{
		{[]int64{600, 300, 90, 9, 2}, []int{0, 1, 2, 3, 4}},
		{append(slices.Repeat([]int64{1}, 1100), 40, 70), []int{0, 1, 511, 512, 1099, 1100, 1101}},
		{[]int64{5e8, 3e8, 2e8}, []int{0, 1, 2}},
		{[]int64{6e9, 4e9 - 1061, 1000, 60, 1}, []int{0, 1, 2, 3, 4}},
		{[]int64{1e10 - 3, 3}, []int{0, 1}},
	} {
		n := 0.0
		for _, count := range c.counts {
			n += float64(count)
		}
		draws := drawn(c.counts, resamples, c.watched...)
		if totals := draws[len(c.watched)]; floats.Min(totals) != n || floats.Max(totals) != n {
			t.Errorf("resamples of %v items have from %v to %v", n, floats.Min(totals), floats.Max(totals))
		}
		covariance := func(i, j int) float64 {
			first, second := float64(c.counts[c.watched[i]]), float64(c.counts[c.watched[j]])
			if i == j {
				return first * (n - first) / n
			}
			return -first * second / n
		}
		within := func(what string, got, want, se float64) {
			if math.Abs(got-want) > 4.5*se {
				t.Errorf("%v items: %s is %v, want %v with a standard error of %v", n, what, got, want, se)
			}
		}
		for i, pattern := range c.watched {
			floats.AddConst(-float64(c.counts[pattern]), draws[i])
			within(fmt.Sprint("the bias of ", pattern), stat.Mean(draws[i], nil), 0, math.Sqrt(covariance(i, i)/resamples))
			for j := range i + 1 {
				products := floats.MulTo(make([]float64, resamples), draws[i], draws[j])
				mean, deviation := stat.MeanStdDev(products, nil)
				within(fmt.Sprint("the covariance of ", pattern, " and ", c.watched[j]), mean, covariance(i, j), deviation/math.Sqrt(resamples))
			}
		}
	}
}

func TestBinomialHasItsWholeDistribution(t *testing.T) {
	const draws = 300_000
	for _, c := range [][2]float64{{20, 0.3}, {61, 0.5}, {1e5, 3.1e-4}, {400, 0.9}, {5000, 0.2}, {1e10, 5e-10}, {1e10, 1e-7}} {
		var g generator
		g.seedReplicate(1, 0)
		chance, seen := newChance(c[1]), map[float64]float64{}
		for range draws {
			seen[chance.draw(&g, c[0])]++
		}
		var chiSquared, cells float64
		for k, count := range seen {
			if expected := draws * (distuv.Binomial{N: c[0], P: c[1]}).Prob(k); expected > 20 {
				chiSquared, cells = chiSquared+(count-expected)*(count-expected)/expected, cells+1
			}
		}
		if p := (distuv.ChiSquared{K: cells}).Survival(chiSquared); p < 1e-4 {
			t.Errorf("binomial %v: chi-squared %.1f on %v cells", c, chiSquared, cells)
		}
	}
}

func TestSumsComeFromTheSameDraws(t *testing.T) {
	counts := append(slices.Repeat([]int64{1, 2, 1}, 500), 3000)
	terms := make([]Sums, len(counts))
	terms[7], terms[1499], terms[1500] = Sums{1}, Sums{0, 1}, Sums{0, 0, 1, 2}
	want := drawn(counts, 130, 7, 1499, 1500)
	for i, got := range (Plan{B: 130, Seed: 3}).RunSums(work.Background(), Sample{Counts: counts}, terms, func(s Sums) float64 { return s[0] + 100*s[1] + 1e4*(s[3]-s[2]) }) {
		if sum := want[0][i] + 100*want[1][i] + 1e4*want[2][i]; got != sum {
			t.Fatalf("replicate %d is %v, want %v", i, got, sum)
		}
	}
}

func TestPercentilesAreTypeSeven(t *testing.T) {
	// quantile(c(8, 1, 4, 2), c(0.1, 0.9)) in R
	lower, upper, undefined := Percentiles([]float64{8, math.NaN(), 1, 4, 2}, 0.8)
	if math.Abs(lower-1.3) > 1e-14 || math.Abs(upper-6.8) > 1e-14 || undefined != 1 {
		t.Errorf("got %v to %v, with %d undefined", lower, upper, undefined)
	}
}
