package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"hragree/engine/wire"
)

func records(t *testing.T, text string, delimiter rune) [][]string {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff")))
	reader.Comma = delimiter
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// asColumns gives each column as the JSON that a host sends for it.
func asColumns(rows [][]string, typed bool) map[string]string {
	columns := map[string]string{}
	for j, name := range rows[0] {
		var cells []any
		for _, row := range rows[1:] {
			var cell any = row[j]
			if number, err := strconv.ParseFloat(row[j], 64); err == nil && typed {
				cell = number
			} else if row[j] == "" {
				cell = nil
			}
			cells = append(cells, cell)
		}
		text, _ := json.Marshal(cells)
		columns[name] = string(text)
	}
	return columns
}

func asTable(rows [][]string, typed bool) string {
	columns := asColumns(rows, typed)
	var members []string
	for _, name := range rows[0] {
		members = append(members, fmt.Sprintf("%q: %s", name, columns[name]))
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func callLibrary(t *testing.T, operation, request string) string {
	t.Helper()
	var response struct{ Result json.RawMessage }
	answer := wire.Call(t.Context(), wire.Request{Operation: operation, JSON: request}).JSON
	if err := json.Unmarshal(answer, &response); err != nil || response.Result == nil {
		t.Fatalf("%s: %s", operation, answer)
	}
	return string(response.Result)
}

// wire.Call is what the C, R and Python interfaces call.
func TestResultsEqualTheLibrarys(t *testing.T) {
	rowsOf := func(name string) [][]string { return records(t, read(t, ratingsDir+name+".csv"), ',') }
	wide := func(name string) string {
		return `{"layout": "wide", "item": "item", "data": ` + asTable(rowsOf(name), true) + "}"
	}
	long := `{"layout": "long", "item": "report", "coder": "coder", "label": "severity", "categories": ["low", "medium", "high"], "data": ` + asTable(rowsOf("severity_long"), true) + "}"
	const longFlags = " R/severity_long.csv --layout long --item report --coder coder --label severity --categories low,medium,high"
	models := asColumns(rowsOf("two_models"), true)
	compared := func(form string) string {
		return fmt.Sprintf(`"a": `+form+`, "b": `+form+`, "reference": `+form, models["large_model"], models["small_model"], models["reference"])
	}
	const compareFlags = "compare R/two_models.csv --a large_model --b small_model --reference reference -B 200"

	second := records(t, read(t, sheetsDir+"second.csv"), ';')[2:]
	second[0][4] = "sample_size"
	sheets := `"by": ["paper", "study", "effect"], "B": 200, "x": ` + asTable(records(t, read(t, sheetsDir+"first.csv"), ','), false) + `, "y": ` + asTable(second, false)
	withSchema := sheets + `, "levels": {"risk_of_bias": "ordinal"}, "fields": ` + read(t, sheetsDir+"schema.json")
	extraction := callLibrary(t, "extract_agreement", "{"+withSchema+"}")
	const sheetFlags, schemaFlags = " S/first.csv S/second.csv --by paper,study,effect", " --schema S/schema.json --levels risk_of_bias=ordinal"

	for _, c := range []struct{ line, operation, request string }{
		{"agreement R/screening.csv --item item --positive include", "agreement", `"positive": "include", "x": ` + wide("screening")},
		{"agreement R/essays.csv --item item --level ordinal -B 300 --conf 0.9 --seed 4", "agreement", `"level": "ordinal", "B": 300, "conf": 0.9, "seed": 4, "x": ` + wide("essays")},
		{"agreement R/lengths.csv --item item --level ratio --B 100", "agreement", `"level": "ratio", "B": 100, "x": ` + wide("lengths")},
		{"agreement --level ordinal" + longFlags, "agreement", `"level": "ordinal", "x": ` + long},
		{"ratings R/essays.csv --item item", "ratings", strings.Trim(wide("essays"), "{}") + "}"},
		{"ratings" + longFlags, "ratings", strings.Trim(long, "{}") + "}"},
		{"coefficients R/essays.csv --item item --weights quadratic --population 500", "coefficients", `"weights": "quadratic", "population": 500, "ratings": ` + wide("essays")},
		{"icc R/lengths.csv --item item --conf 0.9", "icc", `"conf": 0.9, "ratings": ` + wide("lengths")},
		{"diagnose R/essays.csv --item item --level interval", "diagnose", `"level": "interval", "ratings": ` + wide("essays")},
		{"sample-size R/screening.csv --item item --width 0.1", "sample_size", `"width": 0.1, "ratings": ` + wide("screening")},
		{compareFlags + " --positive neutral", "compare", `"B": 200, "positive": "neutral", ` + compared("%s")},
		{compareFlags + " --level ordinal --categories neutral,negative,positive", "compare", `"B": 200, "level": "ordinal", ` + compared(`{"values": %s, "levels": ["neutral", "negative", "positive"]}`)},
		{"extract -B 200" + sheetFlags, "extract_agreement", sheets},
		{"extract -B 200" + sheetFlags + schemaFlags, "extract_agreement", withSchema},
		{"coefficients" + sheetFlags + schemaFlags, "coefficients", `"ratings": ` + extraction},
		{"diagnose" + sheetFlags + schemaFlags, "diagnose", `"ratings": ` + extraction},
	} {
		t.Run(c.line, func(t *testing.T) {
			line := strings.NewReplacer("R/", ratingsDir, "S/", sheetsDir).Replace(c.line)
			answer := callLibrary(t, c.operation, "{"+c.request+"}")
			var want map[string]any
			var report struct{ Text string }
			if json.Unmarshal([]byte(answer), &want) != nil || json.Unmarshal([]byte(callLibrary(t, "render", `{"result": `+answer+"}")), &report) != nil {
				t.Fatal(answer)
			}
			got := resultOf(t, "", line)
			for member := range want {
				if !reflect.DeepEqual(got[member], want[member]) {
					t.Errorf("%s is %v, want %v", member, got[member], want[member])
				}
			}
			if printed := execute(t, "", strings.Fields(line)...).stdout; printed != report.Text+"\n" {
				t.Errorf("the report is\n%s\nwant\n%s", printed, report.Text)
			}
		})
	}
}

// The values are those of ../shared/data/README.md.
func TestPublicData(t *testing.T) {
	needSharedData(t)
	for _, c := range []struct {
		line, statistic string
		want            float64
	}{
		{"agreement hayes_krippendorff2007.csv -B 0 --item item --level ordinal", "Krippendorff's alpha", .7598292},
		{"agreement cartilage.csv -B 0 --item item --level interval", "Krippendorff's alpha", .8369493},
		{"agreement stuart1953_vision_table.csv -B 0 --layout table", "kappa", .5953888},
		{"agreement emobank_reader_long.csv -B 0 --layout long --item id --label V --level interval", "Krippendorff's alpha", .3435682},
		{"coefficients convabuse_long.csv --layout long --item item --coder rater --label types --sep | --repeats first --weights masi", "Krippendorff's alpha", .5587417},
		{"coefficients fleiss1971_diagnoses.csv --item item", "Scott/Fleiss kappa", .4302445},
		{"coefficients gwet_cont3x3abstractors.csv --layout table --weights quadratic", "Gwet's AC", .9402369},
		{"coefficients gwet_distrib6raters.csv --layout counts --item item", "Gwet's AC", .4448007},
		{"icc shrout_fleiss1979.csv --item item", "ICC(2,1)", .2897638},
	} {
		wantNear(t, c.line, estimate(resultOf(t, "", strings.Replace(c.line, " ", " "+sharedDir, 1)), c.statistic), c.want, 1e-7)
	}
	wantError(t, execute(t, "", "agreement", sharedDir+"cartilage.csv", "--level", "interval"), `column A ("item")`, "--item")
}

func estimate(result map[string]any, statistic string) any {
	for i, name := range column(result, "stats", "statistic") {
		if name == statistic {
			return column(result, "stats", "estimate")[i]
		}
	}
	return nil
}
