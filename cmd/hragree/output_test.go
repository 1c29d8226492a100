package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestMinimum(t *testing.T) {
	const pointEight = "x,yes,no\nyes,45,5\nno,5,45\n" // agreement 0.9, by chance 0.5
	sheets := "extract " + sheetsDir + "first.csv " + sheetsDir + "second.csv --by paper,study,effect -B 0 --fields design,blinded"
	for _, c := range []struct {
		text, line string
		status     int
		message    string
	}{
		{pointEight, "agreement - --layout table --min 0.8", succeeded, ""},
		{pointEight, "agreement - --layout table --min 0.81", belowMin, "kappa is 0.8."},
		{pointEight, "coefficients - --layout table --min 0.81", belowMin, "Cohen/Conger kappa is 0.8; Krippendorff's alpha is 0.801."},
		{"yes,no\n3,0\n0,3\n", "coefficients - --layout counts --min 0.9", succeeded, ""},
		{"ann,bo\nok,ok\nok,ok\n", "agreement - --min 0", belowMin, "kappa is not available"},
		{"ann,bo,cy\nx,x,x\ny,y,y\n", "agreement - --min -1", belowMin, "alpha is not available"},
		{"", sheets + " --min 0.8", succeeded, ""},
		{"", sheets + " --min 0.895", belowMin, `but alpha of "blinded" (value) is`},
	} {
		if got := execute(t, c.text, strings.Fields(c.line)...); got.status != c.status || got.stdout == "" || !strings.Contains(got.stderr, c.message) {
			t.Errorf("%s: status %d, want %d and %q\n%s", c.line, got.status, c.status, c.message, got.stderr)
		}
	}
}

func TestDisagreementsStayText(t *testing.T) {
	x := temporary(t, "x.csv", "document,v\n007,=1+1\n@b,-0.5\nc,same\n")
	const y = "document,v\n007,+cmd\n@b,é\nc,Same\n"
	folder := t.TempDir()
	for _, name := range []string{"out.csv", "out.XLSX"} {
		resultOf(t, y, "extract", x, "-", "--disagreements", filepath.Join(folder, name))
	}
	const wantCSV = "\ufeffdocument,field,x,y,kind\n007,v,'=1+1,'+cmd,substantive\n'@b,v,-0.5,é,substantive\n"
	if got := read(t, filepath.Join(folder, "out.csv")); got != wantCSV {
		t.Errorf("got %q, want %q", got, wantCSV)
	}
	book, err := excelize.OpenFile(filepath.Join(folder, "out.XLSX"))
	must(t, err)
	rows, err := book.GetRows("Sheet1")
	must(t, err)
	if want := []string{"007", "v", "=1+1", "+cmd", "substantive"}; len(rows) != 3 || !reflect.DeepEqual(rows[1], want) {
		t.Errorf("the rows are %q", rows)
	}
	if kind, _ := book.GetCellType("Sheet1", "C2"); kind != excelize.CellTypeInlineString {
		t.Errorf("C2 has the type %v", kind)
	}
}

func TestItemsToAdjudicate(t *testing.T) {
	const text = "Title\nid,ann,bo\na,1,1\n\nb,1,2\nc,4,1\n"
	for flags, want := range map[string]string{
		"agreement - --item id --level interval": "item,disagreement,labels\nc,9,ann: 4; bo: 1\nb,1,ann: 1; bo: 2\n",
		"diagnose - --coder ann,bo":              "row,disagreement,labels\n5,1,ann: 1; bo: 2\n6,1,ann: 4; bo: 1\n",
	} {
		path := filepath.Join(t.TempDir(), "out.csv")
		if resultOf(t, text, flags, "--disagreements", path); read(t, path) != want {
			t.Errorf("%s wrote\n%s", flags, read(t, path))
		}
	}
	// Many coders who agree on a measurement leave no rounding error to list.
	path := filepath.Join(t.TempDir(), "out.csv")
	resultOf(t, "a,b,c,d,e,f,g\n"+strings.Repeat("0.1,", 7)+"\n"+strings.Repeat("0.7,", 7)+"\n"+strings.Repeat("3.3,", 7), "diagnose - --level interval --disagreements", path)
	if got := read(t, path); got != "row,disagreement,labels\n" {
		t.Errorf("wrote\n%s", got)
	}
}

func TestDisagreementsOverwriteOnlyTheirOwn(t *testing.T) {
	const text = "id,ann,bo\na,x,y\n"
	input := temporary(t, "in.csv", text)
	link := filepath.Join(t.TempDir(), "link.csv")
	must(t, os.Link(input, link))
	const decided = "item,disagreement,labels,decision\na,1,ann: x; bo: y,x\n"
	adjudicated := temporary(t, "out.csv", decided)
	write := func(path string) outcome {
		return execute(t, "", "agreement", input, "--item", "id", "--disagreements", path)
	}
	wantError(t, write(input), "input file")
	wantError(t, write(link), "input file")
	wantError(t, write(adjudicated), "exists")
	wantError(t, write("out.txt"), ".csv or .xlsx")
	wantError(t, write(filepath.Join(t.TempDir(), "absent", "out.csv")), "Cannot write")
	if read(t, input) != text || read(t, adjudicated) != decided {
		t.Error("a file was changed")
	}
	for _, name := range []string{"out.csv", "out.xlsx"} {
		folder := t.TempDir()
		first, second := write(filepath.Join(folder, name)), write(filepath.Join(folder, name))
		if left, _ := os.ReadDir(folder); first.status != succeeded || second.status != succeeded || len(left) != 1 {
			t.Errorf("writing %s twice left %v: %s", name, left, second.stderr)
		}
	}
}
