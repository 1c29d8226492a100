package engine_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/stat"
)

func TestAlphaEqualsTheDoubleSum(t *testing.T) {
	for seed := range 60 {
		random := seeded(seed)
		draw := []func() float64{
			among(random, 0, 1, 2, 5, 9),
			func() float64 { return math.Exp(3 * random.NormFloat64()) },
			func() float64 { return max(0, random.NormFloat64()) },
			func() float64 { return 1e9 + float64(random.IntN(400)) },
			func() float64 { return 1e-9 * random.Float64() },
			func() float64 { return math.Pow(10, 200*random.Float64()-100) },
		}[seed%6]
		m := synthetic(random, 30+random.IntN(120), 2+random.IntN(9), random.Float64(), random.Float64()/2, draw)
		for _, level := range levels {
			near(t, fmt.Sprint("seed ", seed, " ", level), agreement(m.input(), level, 0).Alpha, m.alphaAt(level), 1e-10)
		}
	}
}

func TestAlphaWithHundredsOfLabelsOnOneItem(t *testing.T) {
	random := seeded(1)
	m := synthetic(random, 30, 2, 0.5, 0, func() float64 { return 50 * random.Float64() })
	for item := range m {
		for range 400 {
			m[item] = append(m[item], []float64{100 * random.Float64(), math.NaN()}[min(item, 1)])
		}
	}
	for _, level := range levels {
		near(t, string(level), agreement(m.input(), level, 0).Alpha, m.alphaAt(level), 1e-10)
	}
}

func (m matrix) mapped(change func(float64) float64) matrix {
	changed := make(matrix, len(m))
	for item := range m {
		for _, label := range m[item] {
			changed[item] = append(changed[item], change(label))
		}
	}
	return changed
}

func TestIntervalResultsIgnoreScaleAndOrigin(t *testing.T) {
	for _, items := range []int{50, 3000} {
		random := seeded(items)
		m := synthetic(random, items, 3, 0.7, 0.1, among(random, 1, 2, 3, 4, 7))
		want := agreement(m.input(), stat.Interval, 200).Stats[1]
		for _, line := range [][2]float64{{1e-9, 0}, {1, 1e9}, {1, -1e15}, {1e-300, 0}, {1e300, 0}} {
			got := agreement(m.mapped(func(v float64) float64 { return v*line[0] + line[1] }).input(), stat.Interval, 200).Stats[1]
			near(t, fmt.Sprint("alpha at ", line), got.Estimate, want.Estimate, 1e-10)
			near(t, fmt.Sprint("lower limit at ", line), got.Lower, want.Lower, 1e-10)
		}
	}
}

func TestRealValuedScoresInLinearMemory(t *testing.T) {
	const n = 20_000
	m := make(matrix, n)
	for i := range m {
		m[i] = []float64{float64(i + 1), float64(i) + 1.5}
	}
	result := agreement(m.input(), stat.Interval, 0)
	near(t, "1 - alpha", 1-result.Alpha, 3.0/(n*(2*n+1)), 1e-15)
	if result.Table != nil || len(result.Notes) != 1 || result.Categories.Len() != 2*n {
		t.Errorf("want no table, a note and every category; got %d categories and the notes %q", result.Categories.Len(), result.Notes)
	}
}

// So many labels are gone through in stretches. Here every score differs, so it is its own rank.
func TestOrdinalAlphaOnMoreLabelsThanTheCacheHolds(t *testing.T) {
	const n = 150_000
	m, ranks, apart := make(matrix, n), seeded(1).Perm(2*n), 0.0
	slices.Sort(ranks[:n])
	for i := range m {
		m[i] = []float64{float64(ranks[2*i]), float64(ranks[2*i+1])}
		apart += square(m[i][0] - m[i][1])
	}
	const variance = 2 * n * (2*n + 1) / 12.0
	near(t, "alpha", agreement(m.mapped(math.Sqrt).input(), stat.Ordinal, 0).Alpha, 1-apart/n/(2*variance), 1e-10)
}

// layouts gives the same ratings of the labels 1 to 3 in every layout that can hold them, rows shuffled.
func (m matrix) layouts(seed int) map[string]engine.RatingsRequest {
	var long, counts, counted matrix
	cells := matrix{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}
	for _, item := range seeded(seed).Perm(len(m)) {
		tally := make([]float64, 3)
		for coder, label := range m[item] {
			if !math.IsNaN(label) {
				long = append(long, []float64{float64(item), float64(len(m[item]) - coder), label})
				tally[int(label)-1]++
			}
		}
		counts = append(counts, tally)
		if at := slices.IndexFunc(counted, func(row []float64) bool { return fmt.Sprint(row[1:]) == fmt.Sprint(m[item]) }); at >= 0 {
			counted[at][0]++
		} else {
			counted = append(counted, append([]float64{1}, m[item]...))
		}
		if pair := given(m[item]); len(pair) == 2 {
			cells[int(pair[0])-1][int(pair[1])-1]++
		}
	}
	named := func(m matrix) data.Table {
		table := m.table()
		table.Names = []string{"1", "2", "3"}
		return table
	}
	layouts := map[string]engine.RatingsRequest{
		"long":      {Data: long.table(), Layout: "long", Item: "c0", Coder: []string{"c1"}, Label: "c2"},
		"anonymous": {Data: long.table(), Layout: "long", Item: "c0", Label: "c2"},
		"counts":    {Data: named(counts), Layout: "counts"},
		"counted":   {Data: counted.table(), Layout: "wide", Count: "c0"},
		"declared":  {Data: m.table(), Layout: "wide", Categories: data.TextColumn("3", "2", "1")},
	}
	if len(m[0]) == 2 {
		layouts["table"] = engine.RatingsRequest{Data: named(cells), Layout: "table"}
	}
	return layouts
}

func TestEveryLayoutGivesTheSameNumbers(t *testing.T) {
	for _, coders := range []int{2, 4} {
		random := seeded(coders)
		m := synthetic(random, 2000, coders, 0.7, 0.2, among(random, 1, 2, 2, 3))
		wide := engine.Input{Spec: &engine.RatingsRequest{Data: m.table(), Layout: "wide"}}
		for name, spec := range m.layouts(coders) {
			knowsCoders := name != "anonymous" && name != "counts"
			for _, input := range []engine.Input{{Spec: &spec}, {Result: must(engine.Ratings(ctx, spec))}} {
				for _, level := range levels {
					reference := wide
					if !knowsCoders {
						reference = m.input()
					}
					got, want := agreement(input, level, 100).Stats[1], agreement(reference, level, 100).Stats[1]
					for i, pair := range [][2]float64{{got.Estimate, want.Estimate}, {got.Lower, want.Lower}, {got.Upper, want.Upper}} {
						near(t, fmt.Sprint(coders, " coders, ", name, ", ", level, ", number ", i), pair[0], pair[1], 1e-12)
					}
				}
				want := coefficients(wide, "quadratic")
				for row, got := range coefficients(input, "quadratic") {
					if knowsCoders || row != congerRow && row != lightRow {
						near(t, name+" "+got.Statistic, got.Estimate, want[row].Estimate, 1e-12)
						near(t, name+" SE of "+got.Statistic, got.SE, want[row].SE, 1e-12)
					}
				}
			}
		}
	}
}

func TestLargeIntervalsIgnoreRowOrderAndThreads(t *testing.T) {
	random := seeded(3)
	m := synthetic(random, 3000, 3, 0.6, 0.1, func() float64 { return math.Round(2000 * random.Float64()) })
	for _, level := range levels {
		t.Setenv("HRAGREE_THREADS", "")
		want := agreement(m.input(), level, 120).Stats[1]
		random.Shuffle(len(m), func(i, j int) { m[i], m[j] = m[j], m[i] })
		t.Setenv("HRAGREE_THREADS", "1")
		if got := agreement(m.input(), level, 120).Stats[1]; !reflect.DeepEqual([]float64{got.Estimate, got.Lower, got.Upper}, []float64{want.Estimate, want.Lower, want.Upper}) {
			t.Errorf("%s: %v, then %v", level, want, got)
		}
	}
}

// Two independent routes to the sampling error: resampling, and the derivative.
func TestBootstrapWidthMatchesTheStandardError(t *testing.T) {
	random := seeded(4)
	m := synthetic(random, 1500, 3, 0.7, 0.2, func() float64 { return 1 + math.Round(30*random.ExpFloat64()) })
	for i, weights := range []string{"identity", "ordinal", "quadratic", "ratio"} {
		alpha, linear := agreement(m.input(), levels[i], 2000).Stats[1], coefficients(m.input(), weights)[alphaRow]
		near(t, weights, linear.Estimate, alpha.Estimate, 1e-12)
		near(t, weights+" ratio of widths", (alpha.Upper-alpha.Lower)/(linear.Upper-linear.Lower), 1, 0.08)
	}
}
