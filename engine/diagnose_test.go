package engine_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"hragree/engine"
	"hragree/engine/stat"
)

func diagnose(m matrix, level stat.Level) *engine.DiagnosisResult {
	return must(engine.Diagnose(ctx, engine.DiagnoseRequest{Ratings: m.input(), Level: level}))
}

func TestLeavingOneOutEqualsRecomputation(t *testing.T) {
	for seed := range 12 {
		random := seeded(seed)
		draw := []func() float64{among(random, 0, 1, 2, 5), random.ExpFloat64}[seed%2]
		m := synthetic(random, 70, 2+seed%5, 0.6, 0.4, draw)
		if seed%3 == 0 {
			m[0][0] = 1e12 // a slip that holds nearly all the variance
		}
		for _, level := range levels {
			for _, row := range diagnose(m, level).Coders {
				coder := must(strconv.Atoi(row.Coder[1:]))
				var rest matrix
				for _, item := range m {
					rest = append(rest, slices.Delete(slices.Clone(item), coder, coder+1))
				}
				near(t, fmt.Sprint("seed ", seed, " ", level, " without ", row.Coder), row.AlphaWithout, rest.alphaAt(level), 1e-10)
			}
		}
	}
}

func TestPlantedFaultsComeFirst(t *testing.T) {
	random := seeded(1)
	draw := among(random, 1, 2, 3, 4, 5, 6)
	m := synthetic(random, 400, 6, 0.95, 0.1, draw)
	for _, item := range m {
		for coder, label := range item {
			if (label == 2 || label == 5) && random.Float64() < 0.3 {
				item[coder] = 7 - label
			}
		}
		if random.Float64() < 0.5 {
			item[3] = draw()
		}
	}
	m[77] = []float64{1, 2, 3, 4, 5, 6}
	got := diagnose(m, stat.Nominal)
	worstLabels := []string{got.Categories[0].Category, got.Categories[1].Category}
	slices.Sort(worstLabels)
	first := fmt.Sprint(got.Coders[0].Coder, worstLabels, got.Confusions[0].First, got.Confusions[0].Second, got.Items.Item.At(0))
	if want := fmt.Sprint("c3", []string{"2", "5"}, "2", "5", "78"); first != want {
		t.Errorf("first come %s, want %s", first, want)
	}
}

func TestDisagreementIsInTheLevelsOwnUnits(t *testing.T) {
	m := matrix{{10, 13, math.NaN()}, {20, 20, 40}, {30, 30, 30}}
	for level, want := range map[stat.Level]float64{stat.Nominal: 1, stat.Interval: 800.0 / 3, stat.Ratio: 2.0 / 27, stat.Ordinal: 2.0 / 3 * square(4.5/8)} {
		got := diagnose(m, level)
		near(t, string(level), got.Items.Disagreement[0], want, 1e-12)
		shares := 0.0
		for _, row := range got.Confusions {
			shares += row.Share
		}
		near(t, string(level)+" shares", shares, 1, 1e-12)
	}
}
