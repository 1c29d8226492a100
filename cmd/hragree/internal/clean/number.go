// Package clean turns the text of a sheet into the clean columns that the engine takes.
package clean

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

// Mark is a decimal mark.
type Mark byte

// The marks. A number that shows neither, or reads both ways, has NoMark.
const (
	NoMark Mark = 0
	Point  Mark = '.'
	Comma  Mark = ','
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	withComma = lazily(`^[-+]?((\d*|[1-9]\d{0,2}([. ']\d{3})+),\d+([eE][-+]?\d+)?|[1-9]\d{0,2}(\.\d{3}){2,})$`)
	withPoint = lazily(`^[-+]?[1-9]\d{0,2}(([, ']\d{3})+\.\d+|(,\d{3}){2,})$`)
	spaced    = lazily(`^[-+]?[1-9]\d{0,2}([ ']\d{3})+$`)

	typography = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")
)

// numeral is a text that is a number.
type numeral struct {
	text    string
	mark    Mark // the one that it shows
	isPlain bool
	twoWays bool // 1,234 or 1.234
}

func parseNumeral(text string) (numeral, bool) {
	if !labels.IsASCII(text) {
		text = typography.Replace(width.Fold.String(text))
	}
	unsigned := strings.TrimLeft(text, "+-")
	if at := len(unsigned) - 4; at >= 1 && at <= 3 && len(text)-len(unsigned) < 2 && unsigned[0] != '0' &&
		(unsigned[at] == '.' || unsigned[at] == ',') && isDigits(unsigned[:at]) && isDigits(unsigned[at+1:]) {
		return numeral{text: text, twoWays: true}, true
	}
	if _, ok := data.ParseNumber(text); ok {
		if strings.Contains(text, ".") {
			return numeral{text: text, mark: Point, isPlain: true}, true
		}
		return numeral{text: text, isPlain: true}, true
	}
	switch {
	case unsigned == "" || !isDigits(unsigned[len(unsigned)-1:]):
		return numeral{}, false
	case withComma().MatchString(text):
		return numeral{text: text, mark: Comma}, true
	case withPoint().MatchString(text):
		return numeral{text: text, mark: Point}, true
	}
	return numeral{text: text}, spaced().MatchString(text)
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return true
}

// plain spells the number with a decimal point and no grouping.
func (n numeral) plain(decimal Mark) string {
	if n.isPlain {
		return n.text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == rune(decimal):
			return '.'
		case r == '.' || r == ',' || r == ' ' || r == '\'':
			return -1
		}
		return r
	}, n.text)
}

// notation settles the numbers that read two ways, from the others around them.
type notation struct {
	sheet                    *sheet.Sheet
	declared                 Mark
	isOneOfTwo               bool
	counts                   bool // the numbers should be whole
	points, commas, integers bool // what has been seen
}

func (n *notation) observe(number numeral) {
	n.points, n.commas = n.points || number.mark == Point, n.commas || number.mark == Comma
	n.integers = n.integers || number.mark == NoMark && !number.twoWays
}

// decimal returns a number's decimal mark, or NoMark if only the user can tell.
func (n *notation) decimal(number numeral) Mark {
	if number.mark != NoMark {
		return number.mark
	}
	switch hasPoint := strings.Contains(number.text, "."); {
	case !number.twoWays, hasPoint && n.sheet.Format != sheet.Delimited: // a workbook stores numbers with a point
		return Point
	case n.declared != NoMark:
		return n.declared
	case n.points && !n.commas && (hasPoint || n.sheet.Delimiter == ','):
		return Point
	case n.commas && !n.points && !hasPoint:
		return Comma
	case n.points || n.commas:
		return NoMark // one coder may have typed the other mark
	case hasPoint && !n.counts && (n.sheet.Delimiter != ';' || !n.integers), !hasPoint && n.integers && n.sheet.Delimiter == ',':
		return Point
	}
	return NoMark
}

// plain spells a number that is one of a column's texts.
func (n *notation) plain(number numeral, column *sheet.Column, value int) (string, error) {
	decimal, perFile := n.decimal(number), ""
	if n.isOneOfTwo {
		perFile = " Where the files differ, give --decimal twice: first for x, then for y."
	}
	switch isGrouped := number.twoWays && !strings.Contains(number.text, string(decimal)); {
	case decimal == NoMark:
		return "", sheet.ErrorAt(n.sheet.PlaceOf(column, value), "%s is %s with --decimal point, and %s with --decimal comma. Give one of them.%s",
			fault.Quote(number.text), number.plain(Point), number.plain(Comma), perFile)
	case isGrouped && n.points != n.commas && n.points == (decimal == Comma):
		return "", sheet.ErrorAt(n.sheet.PlaceOf(column, value), "--decimal would make %s %s, but the file's other numbers have the other decimal mark. Correct the flag or the cell.%s",
			fault.Quote(number.text), number.plain(decimal), perFile)
	}
	return number.plain(decimal), nil
}

var spreadsheetErrors = []string{"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"}

// textsOf returns a column's texts, trimmed, and how many cells hold each. One that none holds, such as the header, is empty.
func textsOf(s *sheet.Sheet, column *sheet.Column) (texts []string, counts []int, err error) {
	texts, counts = make([]string, column.Values.Len()), make([]int, column.Values.Len()+1)
	for _, code := range column.Codes {
		counts[code+1]++ // gaps go first, with no branch to mispredict
	}
	counts = counts[1:]
	for i, count := range counts {
		if count == 0 {
			continue
		}
		texts[i] = labels.Clean(column.Values.Texts.At(i))
		if text := texts[i]; text[0] == '#' && (slices.Contains(spreadsheetErrors, text) || len(text) > 4 && strings.Trim(text, "#") == "") {
			return nil, nil, sheet.ErrorAt(s.PlaceOf(column, i), "%s is a spreadsheet's error, not a value. Correct the cell, or empty it.", fault.Quote(text))
		}
	}
	return texts, counts, nil
}

// recoded is a column with new values in the place of its texts; a value of no kind is a gap. To save a
// copy, it renumbers the sheet's own column, and shares its codes.
func recoded(column *sheet.Column, values []data.Value) data.Column {
	recode, kept := slices.Repeat([]int32{data.Missing}, len(values)+1), values[:0]
	var texts distinct.Texts
	for i, value := range values {
		if value.Kind != data.None {
			recode[i+1], kept = int32(len(kept)), append(kept, value)
			texts.Append(column.Values.Texts.At(i))
		}
	}
	for row, code := range column.Codes {
		column.Codes[row] = recode[code+1]
	}
	column.Values.Texts = texts
	return data.Column{Codes: column.Codes, Values: data.ValuesOf(kept)}
}

// Counts reads columns of frequencies or weights. What is not a number stays, for the engine to refuse.
func Counts(s *sheet.Sheet, columns []*sheet.Column, decimal Mark) ([]data.Column, error) {
	r := Labels{Sheet: s, Decimal: decimal, KeepCase: true, counts: true}
	return r.Read(columns)
}
