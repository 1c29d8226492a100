package engine_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hragree/engine"
	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/stat"
)

// extraction compares two coders' labels as one field for each level.
func extraction(m matrix, first, second int) *engine.ExtractResult {
	request := engine.DefaultExtract()
	request.By, request.B, request.Levels = nil, 150, engine.FieldLevels{}
	for _, level := range levels {
		request.Levels[string(level)] = level
		request.X.Table.Names, request.X.Table.Columns = append(request.X.Table.Names, string(level)), append(request.X.Table.Columns, m.column(first))
		request.Y.Table.Names, request.Y.Table.Columns = request.X.Table.Names, append(request.Y.Table.Columns, m.column(second))
	}
	return must(engine.ExtractAgreement(ctx, request))
}

func TestFieldsHaveTheNumbersOfAgreementEitherWayRound(t *testing.T) {
	for _, documents := range []int{60, 300, 2500} {
		random := seeded(documents)
		m := synthetic(random, documents, 2, 0.8, 0.15, among(random, 0, 1, 2, 10, 25.5))
		m = slices.DeleteFunc(m, func(item []float64) bool { return len(given(item)) == 0 })
		swapped := extraction(m, 1, 0).Table
		for i, part := range extraction(m, 0, 1).Table {
			what := fmt.Sprint(documents, " ", part.Field, " ", part.Part)
			near(t, what+" n", float64(swapped[i].N), float64(part.N), 0)
			near(t, what+" agreement", swapped[i].PercentAgreement, part.PercentAgreement, 0)
			near(t, what+" alpha", swapped[i].Alpha, part.Alpha, 1e-14)
			near(t, what+" lower", swapped[i].Lower, part.Lower, 1e-14)
			if part.Level != stat.Nominal {
				want := agreement(m.input(), part.Level, 150).Stats[1]
				near(t, what, part.Alpha, m.alphaAt(part.Level), 1e-10)
				near(t, what+" lower", part.Lower, want.Lower, 1e-12)
				near(t, what+" upper", part.Upper, want.Upper, 1e-12)
			}
		}
	}
}

// With no bootstrap, many different numbers are not put in order.
func TestALargeContinuousField(t *testing.T) {
	random := seeded(1)
	m := synthetic(random, 9000, 2, 0.7, 0.1, func() float64 { return math.Round(1e6*random.NormFloat64()) / 1e3 })
	request := engine.DefaultExtract()
	request.By, request.B = nil, 0
	request.X.Table, request.Y.Table = m.table(), m.table()
	request.X.Table.Names, request.Y.Table.Names = []string{"v", "a"}, []string{"b", "v"}
	got, want := must(engine.ExtractAgreement(ctx, request)), agreement(m.input(), stat.Interval, 0)
	near(t, "alpha", got.Table[1].Alpha, want.Alpha, 1e-12)
	near(t, "agreement", got.Table[1].PercentAgreement, want.Po, 0)
	for row, item := range slices.DeleteFunc(m, func(item []float64) bool { return len(given(item)) == 0 }) {
		for side, column := range []data.Column{got.Pairs.X, got.Pairs.Y} {
			if want := strings.Replace(strconv.FormatFloat(item[side], 'f', -1, 64), "NaN", "not reported", 1); column.At(row).Text != want {
				t.Fatalf("row %d shows %q, want %q", row, column.At(row).Text, want)
			}
		}
	}
}

func TestCoefficientsOfEachField(t *testing.T) {
	random := seeded(1)
	m := synthetic(random, 50, 2, 0.7, 0.2, among(random, 1, 2, 10))
	for i, got := range coefficients(engine.Input{Result: extraction(m, 0, 1)}, "linear") {
		field, weights := levels[i/(lightRow+1)], "linear"
		if field == stat.Nominal {
			weights = "identity"
		}
		complete := slices.DeleteFunc(slices.Clone(m), func(item []float64) bool { return math.IsNaN(item[0] + item[1]) })
		d := gwetWeights(weights, m.values())
		want := complete.plainCoefficients(ones(len(complete)), d, d)
		want[alphaRow], _ = complete.plainAlpha(ones(len(complete)), d)
		near(t, got.Field+" "+got.Statistic, got.Estimate, want[i%len(want)], 1e-10)
		if got.Field != string(field) || got.N != int64(len(complete)) {
			t.Errorf("row %d is %+v", i, got)
		}
	}
}

func TestCellsToAdjudicate(t *testing.T) {
	for fieldType, pairs := range map[cells.Type][][3]string{
		cells.Number: {
			{"85", "58", "substantive"}, {"5.20", "5.24", "substantive"}, {"120", "123", "substantive"}, {"NR", "3", "one-sided"}, {"4 mg", "", "one-sided"},
			{"0.02", "< .05", "unreadable"}, {"5.21", "5.2138", "rounding"}, {"0,125", "13e-2", "rounding"}, {"12.0", "12", ""}, {"NA", "", ""},
		},
		cells.String: {
			{"HER2+", "HER2-", "substantive"}, {"ER-", "ER", "substantive"}, {"1.5 mg", "15 mg", "substantive"}, {"-5 °C", "5 °C", "substantive"},
			{"Double-blind", "double blind", "punctuation"}, {"U.S.A.", "USA", "punctuation"}, {"Smith, 2019", "Smith (2019)", "punctuation"}, {"RCT", "rct.", ""},
		},
	} {
		request := engine.DefaultExtract()
		request.By, request.Fields = nil, cells.Schema{{Name: "v", Type: fieldType}}
		var xs, ys []string
		var want []engine.CellRow
		for row, pair := range pairs {
			if xs, ys = append(xs, pair[0]), append(ys, pair[1]); pair[2] != "" {
				want = append(want, engine.CellRow{Document: fmt.Sprint(row + 1), Field: "v", X: pair[0], Y: pair[1], Kind: pair[2]})
			}
		}
		request.X.Table = data.Table{Names: []string{"v"}, Columns: []data.Source{data.TextColumn(xs...)}}
		request.Y.Table = data.Table{Names: []string{"v"}, Columns: []data.Source{data.TextColumn(ys...)}}
		input := engine.Input{Result: must(engine.ExtractAgreement(ctx, request))}
		if got := must(engine.Diagnose(ctx, engine.DiagnoseRequest{Ratings: input, Level: stat.Nominal})).Cells; !slices.Equal(got, want) {
			t.Errorf("got\n%q\nwant\n%q", got, want)
		}
	}
}
