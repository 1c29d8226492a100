package engine_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hragree/engine"
	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/stat"
)

func words(texts string) data.Column { return data.TextColumn(strings.Split(texts, "|")...) }

// checkRemarks wants one remark with the words, or none at all if there are no words.
func checkRemarks(t *testing.T, what string, remarks []string, want string) {
	t.Helper()
	if found := slices.ContainsFunc(remarks, func(remark string) bool { return strings.Contains(remark, want) }); found != (want != "") {
		t.Errorf("%s: got %q, want %q", what, remarks, want)
	}
}

func TestFieldsThatMayBeMisreadWarn(t *testing.T) {
	for _, c := range []struct {
		x, y      string
		fieldType cells.Type
		want      string
	}{
		{"100|110|120", "101|110|120", "", ""},
		{"100|110|120|130", "101|110|120|unclear", "", `type "number"`},
		{"45%|12.5%|30%", "45 %|12.50%|30.0%", "", `type "number"`},
		{"45%|12.5%|30%", "45 %|12.50%|30.0%", cells.String, ""},
		{"True|False|True", "Yes|No|NR", "", `type "boolean"`},
		{"yes|no|yes", "Yes|No|no", "", ""},
		{"Smith 2019|Li 2020", "Smith 2019|Li 2021", "", ""},
		{"007|012", "007|013", "", ""},
		{"1.572|0.85", "1,572|0,85", cells.Number, `"0,85" has a decimal comma, but "1,572"`},
		{"1574|0.85", "1.574|0,85", cells.Number, `"0,85" has a decimal comma, but "1.574"`},
		{"1572|0.85", "1,572|0.85", cells.Number, ""},
		{"1.572|0.85|2.5", "1.572|0,85|2.5", cells.Number, ""},
	} {
		request := engine.DefaultExtract()
		request.By, request.Fields = nil, cells.Schema{{Name: "v", Type: c.fieldType}}
		request.X.Table = data.Table{Names: []string{"v"}, Columns: []data.Source{words(c.x)}}
		request.Y.Table = data.Table{Names: []string{"v"}, Columns: []data.Source{words(c.y)}}
		checkRemarks(t, c.y, must(engine.ExtractAgreement(ctx, request)).Warnings, c.want)
	}
}

func TestSkippedBookkeepingColumnsAreNamed(t *testing.T) {
	for third, want := range map[string]string{"conflicts": `not compared: "conflicts"`, "n_filled": ""} {
		request := engine.DefaultExtract()
		request.X.Table = data.Table{Names: []string{"document", "v", third}, Columns: []data.Source{words("a|b"), words("p|q"), words("r|s")}}
		request.Y = request.X
		checkRemarks(t, third, must(engine.ExtractAgreement(ctx, request)).Notes, want)
	}
}

func TestLabelsThatMayBeSpelledApartWarn(t *testing.T) {
	for _, c := range [][3]string{
		{"true|false|true", "yes|no|yes", "no label in common"},
		{"yes|yes|yes", "no|no|no", ""},
		{"yes|no|yes", "no|yes|no", ""},
		{"0.1|0.30000000000000004", "0.1|0.3", "rounding error"},
		{"9007199254740990|1", "9007199254740991|1", ""},
	} {
		two := engine.DefaultAgreement()
		two.X.Column, two.Y = words(c[0]), words(c[1])
		checkRemarks(t, c[0], must(engine.Agreement(ctx, two)).Warnings, c[2])
		three := engine.DefaultCompare()
		three.First, three.Second, three.Reference = words(c[1]), words(c[0]), words(c[1])
		checkRemarks(t, c[0], must(engine.Compare(ctx, three)).Warnings, c[2])
	}
}

func TestAColumnThatNumbersTheRows(t *testing.T) {
	column := func(of func(row float64) float64) data.Source {
		numbers := make([]float64, 40)
		for row := range numbers {
			numbers[row] = of(float64(row))
		}
		return data.NumberColumn(numbers)
	}
	rows, ranks := column(func(row float64) float64 { return row + 1 }), column(func(row float64) float64 { return float64(int(row)*7%40 + 1) })
	scores, near := column(func(row float64) float64 { return float64(int(row)*7%40) + 30.1 }), column(func(row float64) float64 { return row + 0.3 })
	for _, c := range []struct {
		name   string
		others data.Source
		want   string
	}{{"patient", scores, "looks like an id"}, {"PatientID", near, "looks like an id"}, {"a", scores, "numbers the rows"}, {"a", near, ""}, {"a", ranks, ""}} {
		request := engine.DefaultICC()
		request.Ratings.Table = &data.Table{Names: []string{c.name, "b", "c"}, Columns: []data.Source{rows, c.others, c.others}}
		if result, err := engine.ICC(ctx, request); err != nil {
			checkRemarks(t, c.name, []string{err.Error()}, cmp.Or(c.want, "no error"))
		} else {
			checkRemarks(t, c.name, result.Warnings, c.want)
		}
	}
}

func TestCountTablesInDoubt(t *testing.T) {
	table := func(names ...string) data.Table {
		return (&data.Matrix{Rows: names, Columns: names, Values: []float64{30, 2, 1, 3, 20, 4, 1, 5, 25}}).Table()
	}
	for want, counts := range map[string]data.Table{"alphabetically": table("high", "low", "medium"), "": table("low", "medium", "high")} {
		request := engine.DefaultAgreement()
		request.Level, request.B, request.X.Spec = stat.Ordinal, 0, &engine.RatingsRequest{Layout: "table", Data: counts}
		checkRemarks(t, "order", must(engine.Agreement(ctx, request)).Warnings, want)
		request.X = engine.Input{Table: &counts}
		_, err := engine.Agreement(ctx, request)
		checkRemarks(t, "no layout", []string{fmt.Sprint(err)}, "count table")
	}
}
