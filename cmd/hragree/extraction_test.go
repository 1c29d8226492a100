package main

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func comparePair(t *testing.T, x, y string, flags ...string) map[string]any {
	t.Helper()
	return resultOf(t, y, "extract -B 0", append([]string{temporary(t, "x.csv", x), "-"}, flags...)...)
}

func TestRetypedSheetsGiveTheCleanResult(t *testing.T) {
	first, second := read(t, sheetsDir+"first.csv"), read(t, sheetsDir+"second.csv")
	for name, retyped := range map[string]string{
		"decimal commas":     regexp.MustCompile(`(\d)\.(\d)`).ReplaceAllString(second, "$1,$2"),
		"header in capitals": strings.Replace(second, "paper;study;effect;design", "PAPER;Study; Effect ;DESIGN", 1),
		"typeset minus":      strings.ReplaceAll(second, ";-", ";−"),
		"full-width letters": strings.ReplaceAll(second, ";high;", ";ｈｉｇｈ;"),
		"CRLF":               strings.ReplaceAll(second, "\n", "\r\n"),
	} {
		for _, flags := range [][]string{{"--by", "paper,study,effect"}, {"--by", "paper,study,effect", "--schema", sheetsDir + "schema.json"}} {
			if got, want := comparePair(t, first, retyped, flags...)["table"], comparePair(t, first, second, flags...)["table"]; !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %v: got %v\nwant %v", name, flags, got, want)
			}
		}
	}
}

func TestCellsAsCompared(t *testing.T) {
	for _, c := range []struct{ name, x, y, schema, wantX, wantY string }{
		{"decimal comma", "1.5\n12.25", "1,5\n12,25", "", "[1.5 12.25]", "[1.5 12.25]"},
		{"with a unit", "1.234\n2.5", "1,234 mg\n2,5", "", "[1.234 2.5]", "[1.234 2.5]"},
		{"a numeric column makes the field numeric", "120\n0.02", "n = 120\n< .05", "", "[120 0.02]", "[120 <nil>]"},
		{"codes stay text", "007\n010", "7\nx", "", "[007 010]", "[7 x]"},
		{"a string field stays text", "1.10\n2", "1.1\n2,0", `{"v": "A code"}`, "[1.10 2]", "[1.1 2,0]"},
		{"a declared NA", "NA\nEU", "na\nN/A", `{"v": {"type": "enum", "values": ["EU", "NA"]}}`, "[NA EU]", "[NA not reported]"},
		{"a logical column", "TRUE\nFALSE", "yes\nn", "", "[TRUE FALSE]", "[TRUE FALSE]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			keyed := func(cells, delimiter string) string {
				return strings.ReplaceAll("document|v\na|"+strings.Replace(cells, "\n", "\nb|", 1), "|", delimiter)
			}
			var flags []string
			if c.schema != "" {
				flags = []string{"--schema", temporary(t, "schema.json", "\ufeff"+c.schema)}
			}
			result := comparePair(t, keyed(c.x, ","), keyed(c.y, ";"), flags...)
			if x, y := fmt.Sprint(column(result, "pairs", "x")), fmt.Sprint(column(result, "pairs", "y")); x != c.wantX || y != c.wantY {
				t.Errorf("got %s and %s, want %s and %s", x, y, c.wantX, c.wantY)
			}
		})
	}
}

func TestRowsAsPaired(t *testing.T) {
	for _, c := range []struct{ name, x, y, flags, want string }{
		{"keys stay as written", "id,v\n007,a\n7,b\n1.10,c\n", "ID,V\n1.1,z\n7.0,y\n007,x\n", "--by id", "[x y]"},
		{"an empty row keeps its position", "v,w\na,1\n,\nc,3\n", "Title\nv,w\nx,1\ny,2\nz,3\n", "--by-position --fields v", "[x y z]"},
		{"R's NA in an incomplete row", "document,v\na,x\n", "Document,Status,v\na,incomplete,NA\n", "", "[<nil>]"},
	} {
		if got := fmt.Sprint(column(comparePair(t, c.x, c.y, strings.Fields(c.flags)...), "pairs", "y")); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestExtractionErrorsNameTheFile(t *testing.T) {
	x := temporary(t, "x.csv", "document,n\na,1\nb,2\n")
	for _, c := range []struct {
		y, flags string
		want     []string
	}{
		{"Title\ndocument,n\na,1\n\na,2\n", "", []string{"standard input, row 5", "rows 3 and 5", "--by"}},
		{"document,n\n\n,1\n", "", []string{`standard input, row 3, column A ("document")`}},
		{"paper,n\na,1\n", "", []string{"standard input, row 1", "--by-position"}},
		{"document,n\nc,1\n", "", []string{"x.csv (x) and standard input (y)", "no document in common"}},
		{"document,n\na,#DIV/0!\n", "", []string{`row 2, column B ("n")`}},
		{"document,n\na,(0.38)\n", "", []string{"row 2, column B", "negative"}},
		{"document;n\na;1,234\n", "", []string{"row 2, column B", "--decimal twice"}},
		{"document,n\na,1.572\nb,0.85\n", "--decimal comma", []string{"row 2, column B", `"1.572" 1572`}},
		{"document,n,n\na,1,2\n", "", []string{"column C", "column B too"}},
		{"document,n\na,1\n", "--by-position", []string{"With --by-position"}},
		{"document,n\na,1\n", "--levels m=ratio", []string{`--levels names "m"`}},
		{"document,n\na,1\n", "--by document --by-position", []string{"exclude each other"}},
	} {
		wantError(t, execute(t, c.y, append([]string{"extract", x, "-"}, strings.Fields(c.flags)...)...), c.want...)
	}
}
