package main

import (
	"bytes"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type workbook struct {
	*excelize.File
	t *testing.T
}

func newWorkbook(t *testing.T, rows ...[]any) workbook {
	w := workbook{excelize.NewFile(), t}
	w.fill("Sheet1", rows...)
	return w
}

func (w workbook) fill(name string, rows ...[]any) {
	_, err := w.NewSheet(name)
	must(w.t, err)
	for i, row := range rows {
		must(w.t, w.SetSheetRow(name, fmt.Sprintf("A%d", i+1), &row))
	}
}

func (w workbook) format(cell, code string) {
	style, err := w.NewStyle(&excelize.Style{CustomNumFmt: &code})
	must(w.t, err)
	must(w.t, w.SetCellStyle("Sheet1", cell, cell, style))
}

func (w workbook) content() string {
	buffer, err := w.WriteToBuffer()
	must(w.t, err)
	return buffer.String()
}

func TestWorkbookEqualsCSV(t *testing.T) {
	text := read(t, ratingsDir+"screening.csv")
	rows := [][]any{{"Screening"}, {}}
	for _, record := range records(t, text, ',') {
		rows = append(rows, []any{nil, record[0], record[1], record[2]})
	}
	w := newWorkbook(t, []any{"Read me"}, []any{"The ratings are on the next sheet."})
	w.fill("Ratings", rows...)
	const line = "agreement - --item item -B 20"
	if got, want := resultOf(t, w.content(), line), resultOf(t, text, line); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestWorkbookCells(t *testing.T) {
	rows := [][]any{{"document", "v"}}
	for i, value := range []any{0.456, 45, 5.2138, 7, 45352, time.Date(2024, 3, 1, 9, 30, 0, 0, time.UTC), true, "1.10", 0.30000000000000004, -1234.5} {
		rows = append(rows, []any{i, value})
	}
	w := newWorkbook(t, rows...)
	for cell, code := range map[string]string{"B2": "0%", "B3": `0"%"`, "B4": "0.0", "B5": "000", "B6": "d-mmm", "B9": "0.000", "B11": "#,##0;(#,##0)"} {
		w.format(cell, code)
	}
	result := resultOf(t, w.content(), "extract - - --schema", temporary(t, "schema.json", `{"v": "As text"}`))
	const want = "[45.6% 45% 5.2138 007 2024-03-01 2024-03-01 09:30:00 true 1.10 0.3 -1234.5]"
	if got := fmt.Sprint(column(result, "pairs", "x")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWorkbookNumbersHaveNoThousandsPoint(t *testing.T) {
	w := newWorkbook(t, []any{"ann", "bo"}, []any{1.234, "2,5"})
	if got := fmt.Sprint(resultOf(t, w.content(), "ratings - --decimal comma")["categories"]); got != "[1.234 2.5]" {
		t.Errorf("the labels are %s", got)
	}
}

func TestTwoSheetsOfOneWorkbook(t *testing.T) {
	w := newWorkbook(t, []any{"paper", "study", "n"}, []any{"p", 1, 10}, []any{nil, 2, 20})
	must(t, w.MergeCell("Sheet1", "A2", "A3"))
	w.fill("Bo", []any{"paper", "study", "n"}, []any{"p", 2, 21}, []any{"p", 1, 10})
	result := resultOf(t, w.content(), "extract - - --by paper,study --sheet sheet1 --sheet Bo")
	if got := fmt.Sprint(column(result, "pairs", "x"), column(result, "pairs", "y")); got != "[10 20] [10 21]" {
		t.Errorf("the pairs are %s", got)
	}
	wantError(t, execute(t, w.content(), "agreement", "-"), `"Sheet1", "Bo"`, "--sheet")
	wantError(t, execute(t, w.content(), "icc", "-", "--sheet", "Bo", "--coder", "n,paper"), `sheet "Bo", row 2, column A ("paper")`)
}

func TestWorkbookErrors(t *testing.T) {
	w := newWorkbook(t, []any{"ann", "bo"}, []any{1, 2}, []any{3, 45352})
	w.format("B3", "m/d")
	wantError(t, execute(t, w.content(), "icc", "-"), "row 3, column B", "2024-03-01")
	wantError(t, execute(t, w.content()[:500], "icc", "-"), "xlsx")
}

func TestFormulas(t *testing.T) {
	withCell := func(cell string) string {
		w := newWorkbook(t, []any{"ann", "bo"}, []any{1, 2}, []any{3, 4})
		const part = "xl/worksheets/sheet1.xml"
		w.content()
		xml, _ := w.Pkg.Load(part)
		w.Sheet.Delete(part)
		w.Pkg.Store(part, bytes.Replace(xml.([]byte), []byte(`<c r="B3"><v>4</v></c>`), []byte(cell), 1))
		return w.content()
	}
	for cell, want := range map[string]string{`<c r="B3"><f>A3+2</f><v>5</v></c>`: "[1 2 3 5]", `<c r="B3" t="str"><f>""</f><v></v></c>`: "[1 2 3]"} {
		if got := fmt.Sprint(resultOf(t, withCell(cell), "ratings -")["categories"]); got != want {
			t.Errorf("%s gives the labels %s", cell, got)
		}
	}
	wantError(t, execute(t, withCell(`<c r="B3"><f>A3+2</f><v></v></c>`), "ratings", "-"), "B3", "formula")
}
