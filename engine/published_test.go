package engine_test

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/stat"
)

// The expected values are those that the data's own README lists, with their sources.

func public(t *testing.T, name string) data.Table {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "shared", "data", name+".csv"))
	if err != nil {
		t.Skip("the public data is not in ../shared/data")
	}
	rows := must(csv.NewReader(strings.NewReader(string(text))).ReadAll())
	table := data.Table{Names: rows[0]}
	for j := range rows[0] {
		var cells []string
		for _, row := range rows[1:] {
			cells = append(cells, row[j])
		}
		table.Columns = append(table.Columns, data.TextColumn(cells...))
	}
	return table
}

func publicRatings(t *testing.T, name string, spec engine.RatingsRequest) engine.Input {
	t.Helper()
	spec.Data = public(t, name)
	return engine.Input{Result: must(engine.Ratings(ctx, spec))}
}

var wideByItem = engine.RatingsRequest{Item: "item"}

func TestPublishedAlphas(t *testing.T) {
	skip := math.NaN()
	emotion := func(label string) engine.RatingsRequest {
		return engine.RatingsRequest{Layout: "long", Item: "id", Label: label}
	}
	for _, c := range []struct {
		name   string
		spec   engine.RatingsRequest
		alphas [4]float64
	}{
		{"krippendorff2011", wideByItem, [4]float64{.7434211, .8153875, .8491071, .7974028}},
		{"hayes_krippendorff2007", wideByItem, [4]float64{.4765096, .7598292, .7573783, .6621230}},
		{"fleiss1971_diagnoses", wideByItem, [4]float64{.4334098, skip, skip, skip}},
		{"cartilage", wideByItem, [4]float64{skip, skip, .8369493, skip}},
		{"espeland1989_caries", wideByItem, [4]float64{.2770596, skip, skip, skip}},
		{"emobank_reader_long", emotion("V"), [4]float64{skip, skip, .3435682, skip}},
		{"emobank_reader_long", emotion("A"), [4]float64{skip, skip, .2447436, skip}},
		{"emobank_reader_long", emotion("D"), [4]float64{skip, skip, .2201629, skip}},
		{"convabuse_long", engine.RatingsRequest{Layout: "long", Item: "item", Coder: []string{"rater"}, Label: "severity", Repeats: "first"}, [4]float64{skip, .6597664, skip, skip}},
	} {
		input := publicRatings(t, c.name, c.spec)
		for i, want := range c.alphas {
			if math.IsNaN(want) {
				continue
			}
			near(t, c.name+" "+string(levels[i]), coefficients(input, []string{"identity", "ordinal", "quadratic", "ratio"}[i])[alphaRow].Estimate, want, 1e-7)
			if result := agreement(input, levels[i], 0); result.N >= 30 {
				near(t, c.name+" "+string(levels[i]), result.Alpha, want, 1e-7)
			}
		}
	}
}

func TestPublishedSets(t *testing.T) {
	spec := engine.RatingsRequest{Data: public(t, "convabuse_long"), Layout: "long", Item: "item", Coder: []string{"rater"}, Label: "types", Sep: "|"}
	if _, err := engine.Ratings(ctx, spec); err == nil || !strings.Contains(err.Error(), "344 other") {
		t.Errorf("want an error that counts the 345 repeats, got %v", err)
	}
	spec.Repeats = "first"
	near(t, "MASI alpha", coefficients(engine.Input{Spec: &spec}, "masi")[alphaRow].Estimate, .5587417, 1e-7)
}

func TestPublishedKappas(t *testing.T) {
	vision := publicRatings(t, "stuart1953_vision_table", engine.RatingsRequest{Layout: "table"})
	near(t, "kappa", agreement(vision, stat.Nominal, 0).Kappa, .5953888, 1e-7)
	near(t, "kappa", agreement(publicRatings(t, "gwet_cont3x3abstractors", engine.RatingsRequest{Layout: "table"}), stat.Nominal, 0).Kappa, .7964094, 1e-7)
	for weights, want := range map[string][2]float64{"identity": {.5953888, .0072869}, "linear": {.6523804, .0070753}, "quadratic": {.7023343, .0083819}} {
		got := coefficients(vision, weights)[congerRow]
		near(t, weights, got.Estimate, want[0], 1e-7)
		near(t, weights+" SE", got.SE, want[1], 1e-7)
	}
	diagnoses := publicRatings(t, "fleiss1971_diagnoses", wideByItem)
	rows := coefficients(diagnoses, "identity")
	near(t, "Fleiss", rows[fleissRow].Estimate, .4302445, 1e-7)
	near(t, "its SE", rows[fleissRow].SE, .0542, 5e-5)
	near(t, "AC1", rows[gwetRow].Estimate, .4478845, 1e-7)
	for _, row := range must(engine.Diagnose(ctx, engine.DiagnoseRequest{Ratings: diagnoses, Level: stat.Nominal})).Categories {
		// Fleiss's kappa of a category is its alpha without the factor (N - 1) / N.
		near(t, row.Category, 1-(1-row.Alpha)*180/179, []float64{.245, .245, .520, .471, .566}[row.Category[0]-'1'], 5e-4)
	}
	rows = coefficients(publicRatings(t, "espeland1989_caries", wideByItem), "identity")
	near(t, "Fleiss", rows[fleissRow].Estimate, .2770221, 1e-7)
	near(t, "AC1", rows[gwetRow].Estimate, .6658991, 1e-7)
}

func TestGwetsExamples(t *testing.T) {
	na := math.NaN()
	table, counts := engine.RatingsRequest{Layout: "table"}, engine.RatingsRequest{Layout: "counts", Item: "item"}
	for _, c := range []struct {
		name, weights  string
		spec           engine.RatingsRequest
		tolerance      float64
		estimates, ses []float64 // in the order of our rows; the printed SEs that are no target are NaN
	}{
		{"cont3x3abstractors", "identity", table, 1e-7, []float64{.89, .7964094, .7962397, .835, .8493305, .7972585}, []float64{.03128898, .05891072, .05905473, .04693346, .04321747, .05905473}},
		{"cont3x3abstractors", "quadratic", table, 1e-7, []float64{.9725, .8921569, .8921093, .9175, .9402369, .8926487}, []float64{.007822244, .03535151, .03539506, .02346673, .01792019, .03539506}},
		{"raw4raters", "identity", wideByItem, 5e-6, []float64{.8181818, .76282, .76117, .77273, .77544, .74342}, nil},
		{"raw4raters", "quadratic", wideByItem, 5e-6, []float64{.9753788, .85771, .86494, .90152, .914, .84911}, nil},
		{"distrib6raters", "identity", counts, 1e-7, []float64{na, na, .4139265, .4388889, .4448007, .4204384}, []float64{na, na, .08119291, .08312142, .08418757}},
		{"distrib6raters", "quadratic", counts, 1e-7, []float64{na, na, .2511909, .4177778, .4837438, .259511}, []float64{na, na, .1457381, .1067493, .1058227}},
	} {
		for row, got := range coefficients(publicRatings(t, "gwet_"+c.name, c.spec), c.weights)[:lightRow] {
			if !math.IsNaN(c.estimates[row]) {
				near(t, c.name+" "+c.weights+" "+got.Statistic, got.Estimate, c.estimates[row], c.tolerance)
			}
			if row < len(c.ses) && !math.IsNaN(c.ses[row]) {
				near(t, c.name+" "+c.weights+" SE of "+got.Statistic, got.SE, c.ses[row], c.tolerance)
			}
		}
	}
}

func TestShroutAndFleiss(t *testing.T) {
	rows := must(engine.ICC(ctx, engine.ICCRequest{Ratings: publicRatings(t, "shrout_fleiss1979", wideByItem), Conf: 0.95})).Stats
	for i, want := range [][3]float64{
		{.1657418, -.1329323, .7225601}, {.2897638, .0187865, .7610844}, {.7148407, .3424648, .9458583},
		{.4427971, -.8844422, .9124154}, {.6200505, .0711368, .9272320}, {.9093155, .6756747, .9858917},
	} {
		for j, got := range []float64{rows[i].Estimate, rows[i].Lower, rows[i].Upper} {
			near(t, rows[i].Statistic, got, want[j], 1e-7)
		}
	}
}

func TestWideFilesWithTheirIDsAreRefused(t *testing.T) {
	for _, name := range []string{"cartilage", "hayes_krippendorff2007", "fleiss1971_diagnoses", "espeland1989_caries", "krippendorff2011", "shrout_fleiss1979"} {
		table := public(t, name)
		request := engine.DefaultAgreement()
		request.Coders.Table = &table
		if _, err := engine.Agreement(ctx, request); err == nil || !strings.Contains(err.Error(), `"item"`) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
