package main

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const alphaName = "Krippendorff's alpha"

// retypings are ways to save or type a comma-separated file that leave its meaning alone.
var retypings = map[string]func(string) string{
	"byte-order mark": func(s string) string { return "\ufeff" + s },
	"UTF-16 with tabs": func(s string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.NewReplacer(",", "\t", "\n", "\r\n").Replace(s))
		return encoded
	},
	"CRLF":                  strings.NewReplacer("\n", "\r\n").Replace,
	"CR":                    strings.NewReplacer("\n", "\r").Replace,
	"decimal commas":        strings.NewReplacer(",", ";", ".", ",").Replace,
	"pipes":                 strings.NewReplacer(",", "|").Replace,
	"stray spaces":          strings.NewReplacer(",", " ,\u00a0", "\n", " \n").Replace,
	"empty rows":            strings.NewReplacer("0\n", "0\n\n", "e\n", "e\n,,\n", "2\n", "2\n  \n").Replace,
	"empty columns":         func(s string) string { return "," + strings.ReplaceAll(s, "\n", ",,\n,") },
	"NA for gaps":           strings.NewReplacer(",,\n", ",NaN,.\n", ",,,", ",NA,null,", ",,", ",n/a,", ",\n", ",#N/A\n").Replace,
	"no last line end":      strings.TrimSpace,
	"title":                 func(s string) string { return "Round 2, final\n\n" + s },
	"export details":        func(s string) string { return "Exported,2024-03-01\nBy,a program\n" + s },
	"sep line":              func(s string) string { return "sep=;\n" + strings.ReplaceAll(s, ",", ";") },
	"code fence":            func(s string) string { return "```csv\n" + s + "```\n" },
	"quotes after spaces":   func(s string) string { return regexp.MustCompile(`[^,\n]+`).ReplaceAllString(s, ` "$0"`) },
	"header in capitals":    func(s string) string { return strings.Replace(s, "item", "ITEM", 1) },
	"a label in capitals":   func(s string) string { return strings.Replace(s, "exclude", "Exclude.", 3) },
	"an inch mark in an id": func(s string) string { return strings.Replace(s, "01,", `01 12",`, 1) },
	"a column of remarks": func(s string) string {
		return strings.Replace(strings.ReplaceAll(s, "\n", ",seen\n"), "seen", "Remarks", 1)
	},
	"the header once more": func(s string) string { return s + s[:strings.Index(s, "\n")] },
	"JSON Lines":           func(s string) string { return strings.Join(asRecords(s), "\n") },
	"JSON array, with a NaN": func(s string) string {
		return "[" + strings.ReplaceAll(strings.Join(asRecords(s), ",\n"), "null", "NaN") + "]"
	},
}

func asRecords(text string) []string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	var objects []string
	for _, line := range lines[1:] {
		var members []string
		for j, cell := range strings.Split(line, ",") {
			if cell == "" {
				cell = "null"
			} else if cell[0] > '9' {
				cell = `"` + cell + `"`
			}
			members = append(members, fmt.Sprintf("%q: %s", strings.Split(lines[0], ",")[j], cell))
		}
		objects = append(objects, "{"+strings.Join(members, ", ")+"}")
	}
	return objects
}

func TestRetypedFilesGiveTheCleanResult(t *testing.T) {
	for name, flags := range map[string]string{"screening": "--positive include", "essays": "--level ordinal", "lengths": "--level interval"} {
		text, line := read(t, ratingsDir+name+".csv"), "agreement - --item item -B 20 "+flags
		want := resultOf(t, text, line)
		for change, retype := range retypings {
			t.Run(name+"/"+change, func(t *testing.T) {
				if got := resultOf(t, retype(text), line); !reflect.DeepEqual(got, want) {
					t.Errorf("got %v\nwant %v", got, want)
				}
			})
		}
	}
}

func TestLabelsAsRead(t *testing.T) {
	latin, _ := charmap.Windows1252.NewEncoder().String("a,b\nné,nè\n")
	for _, c := range []struct{ name, text, flags, want string }{
		{"case goes to the commonest", "a,b\nYes,yes\nyes,no\n", "", "[no yes]"},
		{"case is kept", "a,b\nAa,aa\naa,AA\n", "--keep-case", "[aa Aa AA]"},
		{"declared labels that differ in case", "a,b\nAa,aa\n", "--categories aa,Aa", "[aa Aa]"},
		{"declared spelling", "a,b\nLOW,high\n", "--categories Low,High", "[Low High]"},
		{"inner spaces", "a,b\nvery  good,very good\nvery good,bad\n", "", "[bad very good]"},
		{"NA is a gap", "a,b\nEU,NA\nEU,AS\n", "", "[AS EU]"},
		{"NA is declared", "a,b\nEU,NA\nEU,N/A\n", "--categories NA,EU", "[NA EU]"},
		{"none is a label", "a,b\nnone,some\n", "", "[none some]"},
		{"a dash among numbers", "a,b\n1,-\n2,3\n", "", "[1 2 3]"},
		{"a dash among words", "a,b\n+,-\n-,+\n", "", "[- +]"},
		{"booleans beside numbers", "a,b\nTrue,1\nfalse,0\n", "", "[0 1]"},
		{"declared codes", "a,b\n1.1,1.10\n", "--categories 1.1,1.10", "[1.1 1.10]"},
		{"a decimal comma shown by its neighbour", "a;b\n1,234;2,5\n", "", "[1.234 2.5]"},
		{"thousands shown by a neighbour", "a,b\n\"1,234\",2.5\n", "", "[2.5 1234]"},
		{"thousands among whole numbers", "a,b\n\"1,234\",850\n", "", "[850 1234]"},
		{"both marks", "a;b\n1.234,5;1 234,25\n", "", "[1234.25 1234.5]"},
		{"--decimal comma", "a;b\n1.234;850\n", "--decimal comma", "[850 1234]"},
		{"--decimal point", "a;b\n1.234;850\n", "--decimal point", "[1.234 850]"},
		{"typeset numbers", "a,b\n−3,１２\n", "", "[-3 12]"},
		{"percentages", "a,b\n45%,12.5 %\n", "", "[12.5 45]"},
		{"sets", "a,b\nX|y,y | x\nx,y\n", "--sep |", `[["x","y"] ["x"] ["y"]]`},
		{"JSON sets", `{"a": ["x", "y"], "b": []}` + "\n" + `{"A": ["x"], "b": null}`, "", `[["x","y"] ["x"] []]`},
		{"another encoding", latin, "--encoding windows-1252", "[né nè]"},
		{"no header", "1,2\n2,3\n", "--header-row 0", "[1 2 3]"},
		{"numbered coders", "item,1,2\nx,4,5\n", "--item item", "[4 5]"},
		{"row names", "\"\",\"a\",\"b\"\n\"1\",5,6\n\"2\",NA,6\n", "", "[5 6]"},
		{"a count table", "x;Yes;no\nyes;1.200;3\nno;4;5\n", "--layout table --decimal comma", "[Yes no]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			// Here the coders' names are never labels.
			text := strings.NewReplacer("a,b\n", "ann,bo\n", "a;b\n", "ann;bo\n").Replace(c.text)
			if got := fmt.Sprint(resultOf(t, text, "ratings - "+c.flags)["categories"]); got != c.want {
				t.Errorf("the labels are %s, want %s", got, c.want)
			}
		})
	}
}

func TestIdsStayAsWritten(t *testing.T) {
	result := resultOf(t, "id,a,b\n007,x,y\n7,x,x\n1.10,y,y\n1.1,y,x\nNA,x,x\nna,x,x\n", "ratings - --item id")
	if got := fmt.Sprint(column(result, "items", "item")); got != "[007 7 1.10 1.1 NA na]" {
		t.Errorf("the items are %s", got)
	}
}

func TestValuesFromPlainFormulas(t *testing.T) {
	const words = "ann,bo,cy\nlo,lo,mid\nmid,hi,hi\nhi,hi,hi\nlo,mid,mid\nlo,lo,lo\nmid,mid,hi\n"
	weights := temporary(t, "weights.csv", ";LO;mid;hi\nlo;1;0,5;0\nmid;0,5;1;0,5\nhi;0;0,5;1\n")
	for _, c := range []struct {
		text, flags, statistic string
		want                   float64
	}{
		{words, "--categories lo,mid,hi --weights ordinal", alphaName, 37. / 54},
		{words, "--weights " + weights, "Scott/Fleiss kappa", 0.5},
		{words, "--coder ann,bo --categories lo,mid,hi --weights linear", "Cohen/Conger kappa", 0.625},
		{"ann;bo\na;a,b\na,b;b,c\nc;c\nA,B;a,b\n", "--sep , --weights masi", alphaName, 69. / 167},
		{"ann,bo,n\nkeep,keep,40\nkeep,drop,6\ndrop,keep,9\ndrop,drop,45\n", "--count n", "Cohen/Conger kappa", (.85 - .5008) / (1 - .5008)},
		{"i,who,l\n1,Ann,x\n1,bo,x\n2,ann,y\n2,bo,y\n3,ann,x\n3,bo,y\n", "--layout long --item i --coder who --label l", "Cohen/Conger kappa", 0.4},
	} {
		wantNear(t, c.flags, estimate(resultOf(t, c.text, "coefficients - "+c.flags), c.statistic), c.want, 1e-12)
	}
}

// A file of several chunks, with cells that span lines, against the same ratings as counted rows.
func TestLargeFile(t *testing.T) {
	const rows = 60_000
	for _, note := range []string{strings.Repeat("word ", 8), `"two` + "\n" + strings.Repeat(`""word"", `, 4) + `"`, `5" ` + strings.Repeat("word ", 8)} {
		var text strings.Builder
		text.WriteString("item,ann,bo,text\n")
		for row := range rows {
			fmt.Fprintf(&text, "i%d,%d,%d,%s\n", row, row%2, row%4/3, note)
		}
		const line = "agreement - --item item --coder ann,bo -B 0"
		result := resultOf(t, text.String(), line)
		wantNear(t, "n", result["n"], rows, 0)
		wantNear(t, "kappa", result["kappa"], 0.5, 1e-12) // agreement 3/4, by chance 1/2
		wantError(t, execute(t, text.String()+"\ni7,1,1,\n", strings.Fields(line)...), fmt.Sprintf(`"i7" is in rows 9 and %d`, rows+3))
	}
}

func TestErrorsNameThePlace(t *testing.T) {
	manyRows := strings.Repeat("yes,no\nno,no\n", 10)
	for _, c := range []struct {
		name, text, line string
		want             []string
	}{
		{"word among numbers", "Title\n\nid,ann,bo\n\"a\nb\",1,2\n\nc,2,three\n", "icc - --item id", []string{`standard input, row 6, column C ("bo")`, `"three"`}},
		{"negative ratio", "ann;bo\n1;2\n3;-0,5\n", "agreement - --level ratio", []string{`row 3, column B ("bo")`}},
		{"undeclared label", "\nann,bo\nx,y\n\ny,z\n", "agreement - --categories x,y", []string{`row 5, column B`, `"z" in row 5`, "--categories"}},
		{"item twice", "id,ann,bo\n7,x,y\n\n7.0,x,x\n", "agreement - --item id", []string{"rows 2 and 4", "--repeats"}},
		{"long row twice", "i,c,l\n1,A,x\n1,B,x\n\n1,b,y\n", "agreement - --layout long --item i --coder c --label l", []string{"(rows 3 and 5)"}},
		{"bad count", "ann,bo,n\nx,y,3\n\nx,x,2.5\n", "agreement - --count n", []string{`row 4, column C ("n")`}},
		{"words are not sorted", "ann,bo\nlo,mid\nhi,hi\n", "agreement - --level ordinal", []string{"--categories"}},
		{"nor in a comparison", "p,q,r\nlo,mid,hi\n", "compare - --a p --b q --reference r --level ordinal", []string{"--categories"}},
		{"comma either way", "ann;bo\n1,234;2,345\n", "icc -", []string{`row 2, column A ("ann")`, "1234 with --decimal point, and 1.234 with --decimal comma"}},
		{"point either way", "ann;bo\n850;1.234\n", "icc -", []string{"row 2, column B", "--decimal"}},
		{"point among commas", "ann;bo\n2,5;1.234\n", "icc -", []string{"row 2, column B", "--decimal"}},
		{"count either way", "x,yes,no\nyes,1.000,3\nno,4,5\n", "agreement - --layout table", []string{"row 2, column B", "--decimal"}},
		{"codes or one number", "ann,bo\n1.1,1.10\n", "agreement -", []string{"row 2, column B", "--categories"}},
		{"padded codes", "ann,bo\n7,007\n", "agreement -", []string{`"007" and "7"`}},
		{"percent and share", "ann,bo\n45%,0.45\n", "icc -", []string{"row 2, column A", "percentage"}},
		{"no header, numbers", "1,2\n2,2\n", "agreement -", []string{"row 1", "--header-row 0"}},
		{"no header, words", "Yes,no\n" + manyRows, "agreement -", []string{"row 1", "--header-row 0"}},
		{"no header, a gap first", "yes,\n" + manyRows, "agreement -", []string{"--header-row 0"}},
		{"details as wide as the table", "Exported,today\n\nann,bo\n" + manyRows, "agreement -", []string{"row 3", "second header"}},
		{"units", "ann,bo\nmm,mm\n1,2\n3,3\n", "agreement -", []string{"row 2", "units"}},
		{"totals", "id,ann,bo\na,1,2\nb,3,3\nTotal,4,5\n", "icc - --item id", []string{"row 4, column A", "Total"}},
		{"totals with no name", "id,ann,bo\na,1,2\nb,3,3\n,4,5\n", "icc - --item id", []string{"row 4", "totals"}},
		{"a column of texts", "ann,bo,text\nx,y,Fine\ny,y,Poor\n", "agreement -", []string{`column C ("text")`, "--coder"}},
		{"two scales", "ann,bo\nyes,1\nno,0\n", "agreement -", []string{"shares no label"}},
		{"a long file as wide", "item,coder,label\n1,a,x\n1,b,y\n", "agreement -", []string{"--layout long"}},
		{"a position as --item", "1,yes,no\n2,no,no\n3,yes,yes\n", "agreement - --item 1", []string{"--header-row 0"}},
		{"misspelt rater", "p,q,r\n1,2,3\n", "compare - --a p --b z --reference r", []string{`--b names the column "z"`}},
		{"counts with no header", "0,0,3\n1,2,0\n", "agreement - --layout counts", []string{"row 1, column B", "twice"}},
		{"an id among the coders", "id,ann,bo\n1,1,2\n2,1,1\n", "agreement -", []string{`column A ("id")`, "--item"}},
		{"a column with no name", "ann,bo,\nx,y,\nx,x,y\ny,y,\n", "agreement -", []string{"column C", "no name"}},
		{"too many cells", "ann,bo\n1,2\n1,5,2\n3,3\n", "icc -", []string{"row 3, column C", "3 cells"}},
		{"open quote", "ann,bo\nx,y\nx,\"y\nx,x\n", "agreement -", []string{"row 3, column B", "quote"}},
		{"spreadsheet error", "ann,bo\nx,#REF!\n", "agreement -", []string{"row 2, column B", "#REF!"}},
		{"not UTF-8", "ann,bo\nx,y\nn\xe9,n\xe8\n", "agreement -", []string{"line 3", "--encoding"}},
		{"broken JSON", `{"a": 1, "b": 2}` + "\n\n" + `{"a": 1,`, "agreement -", []string{"line 3", "JSON"}},
		{"JSON object as label", `{"a": 1, "b": {"c": 2}}`, "agreement -", []string{`line 1, key "b"`}},
		{"JSON key twice", `{"a": 1, "b": 2, "a": 3}`, "agreement -", []string{"line 1", "twice"}},
		{"empty", "\n\n", "agreement -", []string{"empty"}},
		{"header alone", "ann,bo\n", "agreement -", []string{"no rows"}},
		{"one column", "ann\nx\ny\n", "agreement -", []string{"two or more"}},
		{"misspelt column", "item,ann,bo\n1,x,y\n", "agreement - --item itme", []string{`Did you mean "item"?`}},
		{"positive with coders", "ann,bo,cy\nx,x,x\n", "agreement - --positive x", []string{"--coder"}},
		{"missing file", "", "agreement absent.csv", []string{"absent.csv: Cannot read"}},
		{"bad level", "ann,bo\nx,y\n", "agreement - --level ranked", []string{`--level is "ranked"`}},
		{"flag of the other form", "", "diagnose a.csv b.csv --item id", []string{"--item does not apply"}},
		{"empty flag", "", "agreement a.csv --positive=", []string{"--positive is empty"}},
		{"missing flag", "", "sample-size a.csv", []string{"--width is missing"}},
		{"unknown command", "", "kappa a.csv", []string{"agreement, extract"}},
		{"bad minimum", "", "agreement a.csv --min 80", []string{"--min is 80"}},
	} {
		t.Run(c.name, func(t *testing.T) { wantError(t, execute(t, c.text, strings.Fields(c.line)...), c.want...) })
	}
}

func TestUsersTextIsNotRewordedOrRun(t *testing.T) {
	got := execute(t, "ann,bo\n1,`level` in hr_ratings()\x1b[2J\n2,2\n", "icc", "-")
	if !strings.Contains(got.stderr, "\"`level` in hr_ratings()\\x1b[2J\"") {
		t.Errorf("the message is %q", got.stderr)
	}
}
