package cells

import (
	"slices"
	"strings"

	"hragree/engine/data"
	"hragree/engine/labels"
)

// sampled visits up to a thousand of a column's cells, evenly spaced, that hold text.
func sampled(column *data.Column, visit func(text string)) {
	const enough = 1000
	for row := 0; row < column.Len(); row += 1 + column.Len()/enough {
		if cell := column.At(row); cell.Kind == data.Text {
			visit(labels.Clean(cell.Text))
		}
	}
}

var (
	commaForDecimals = lazily(`^\D*(0,\d+|[\d.]+,(\d\d?|\d{4,}))\D*$`)
	pointForDecimals = lazily(`^\D*(0?\.\d+|[\d,]+\.(\d\d?|\d{4,}))\D*$`)
	eitherWay        = lazily(`^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}\D*$`)
)

// TwoWays returns a cell such as 1,572 or 1.572 that the rules may have read wrongly, since another cell
// of its column, also returned, has a decimal comma. Both are empty if there is none.
func TwoWays(column *data.Column) (doubtful, witness string) {
	if column.Values.AllNumbers() || column.Values.Mixed == nil && !slices.Contains(column.Values.Texts.Bytes, ',') {
		return "", ""
	}
	var withComma, withPoint string
	hasPoints := false
	sampled(column, func(text string) {
		switch {
		case commaForDecimals().MatchString(text):
			witness = text
		case pointForDecimals().MatchString(text):
			hasPoints = true
		case eitherWay().MatchString(text):
			if number := findNumber(text); strings.Contains(number, ".") {
				withPoint = text
			} else if number != "" {
				withComma = text
			}
		}
	})
	if doubtful = withComma; doubtful == "" && !hasPoints {
		doubtful = withPoint
	}
	if doubtful == "" || witness == "" {
		return "", ""
	}
	return doubtful, witness
}

// Resembles returns the type that nearly all the cells of a string field could be read as, or String.
func Resembles(columns [2]*data.Column) Type {
	numbers, booleans := NewReader(Field{Type: Number}), NewReader(Field{Type: Boolean})
	reported, numeric, spellings := 0, 0, map[string]bool{}
	isLogical := true
	for _, column := range columns {
		sampled(column, func(text string) {
			state, _ := booleans.Read(data.TextValue(text))
			if state == Blank || state == NotReported {
				return
			}
			if reported++; state == HasValue {
				spellings[labels.Fold(text)] = true
			} else {
				isLogical = false
			}
			// Not "Smith 2019", which has one number too, nor a code such as 007.
			if digits := strings.TrimLeft(text, "+-−"); digits != "" && (isDigit(digits[0]) || digits[0] == '.') && !HasLeadingZero(digits) {
				if state, _ := numbers.Read(data.TextValue(text)); state == HasValue {
					numeric++
				}
			}
		})
	}
	switch {
	case isLogical && len(spellings) > 2:
		return Boolean
	case 5*numeric > 4*reported:
		return Number
	}
	return String
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// HasLeadingZero tells a code such as 007 from a number.
func HasLeadingZero(text string) bool {
	digits := strings.TrimLeft(text, "+-")
	return len(digits) > 1 && digits[0] == '0' && isDigit(digits[1])
}
