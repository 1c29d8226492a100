package report

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// column is a header and its cells.
type column struct {
	header string
	cells  []string
}

// Rows adds a table as print.data.frame does without row names. Its columns are the rows' members with
// the given JSON keys, or all of them.
func Rows[Row any](p *Page, rows []Row, keys ...string) {
	byKey := map[string]column{}
	all := keys == nil
	for _, member := range reflect.VisibleFields(reflect.TypeFor[Row]()) {
		key := member.Tag.Get("json")
		if all && key != "" {
			keys = append(keys, key)
		}
		if !slices.Contains(keys, key) {
			continue
		}
		cells := Of(rows, func(row Row) reflect.Value { return reflect.ValueOf(row).FieldByIndex(member.Index) })
		if member.Type.Kind() == reflect.String {
			byKey[key] = texts(key, Of(cells, reflect.Value.String)...)
		} else {
			byKey[key] = p.numbers(key, Of(cells, func(cell reflect.Value) float64 { return cell.Convert(reflect.TypeFor[float64]()).Float() })...)
		}
	}
	p.blocks("", column{cells: make([]string, len(rows))}, Of(keys, func(key string) column { return byKey[key] }))
}

// Number formats one number.
func (p *Page) Number(number float64) string { return p.numbers("", number).cells[0] }

// numbers has the fewest decimals that show every number rounded to Digits.
func (p *Page) numbers(header string, numbers ...float64) column {
	decimals := 0
	for _, number := range numbers {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(number, 'f', p.Digits, 64), ".")
		decimals = max(decimals, len(strings.TrimRight(fraction, "0")))
	}
	return column{header, Of(numbers, func(number float64) string {
		text := strconv.FormatFloat(number, 'f', decimals, 64)
		switch smallest := math.Pow10(-p.Digits); {
		case math.IsNaN(number):
			return "NA"
		case header == "p_value" && number < smallest:
			return "<" + strconv.FormatFloat(smallest, 'f', p.Digits, 64)
		case p.HasUnits && number != 0 && math.Abs(number) < 0.1:
			return strconv.FormatFloat(number, 'g', max(1, p.Digits), 64)
		case strings.Trim(text, "-0.") == "":
			return strings.TrimPrefix(text, "-")
		}
		return text
	})}
}

// texts makes a column of users' texts. An empty one is missing, and a very long one is cut.
func texts(header string, cells ...string) column {
	const longest = 100
	return column{header, Of(cells, func(text string) string {
		if runes := []rune(text); len(runes) > longest {
			text = string(runes[:longest]) + "..."
		} else if text == "" {
			text = "<NA>"
		}
		return Plain(text)
	})}
}
