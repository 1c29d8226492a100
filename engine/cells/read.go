package cells

import (
	"math"
	"strings"

	"hragree/engine/data"
	"hragree/engine/labels"
)

// State is what a cell says.
type State int8

// The states of a cell. A Blank one is not reported, unless its document was not read in full.
const (
	HasValue State = iota
	NotReported
	Unknown
	Blank
)

// Reader reads the cells of one typed field.
type Reader struct {
	folder
	fieldType Type
	whole     bool
	exact     map[string]int // an enum's values, by position
	loose     map[string]int // the same, or ambiguous
}

const ambiguous = -1

// NewReader prepares to read a field.
func NewReader(field Field) *Reader {
	r := &Reader{fieldType: field.Type, whole: field.Type == Integer}
	if field.Type != Enum {
		return r
	}
	r.exact, r.loose = map[string]int{}, map[string]int{}
	for position, value := range field.Values {
		key := strings.Clone(enumKey(r.fold(labels.Clean(value))))
		if key == NotReportedText {
			continue
		}
		r.exact[labels.Clean(value)] = position
		if _, taken := r.loose[key]; taken {
			position = ambiguous
		}
		r.loose[key] = position
	}
	return r
}

// enumKey lets a code that a file reader has made a number still find its value.
func enumKey(folded string) string {
	if number, ok := data.ParseNumber(folded); ok {
		return number.String()
	}
	return folded
}

// Read returns a cell's state and, where it has one, its value as compared: a number, a folded
// string (until the next call), or a position among an enum's values or FALSE and TRUE.
func (r *Reader) Read(cell data.Value) (State, data.Value) {
	if cell.Kind == data.Number && r.fieldType.Numeric() {
		return r.checked(cell, true)
	}
	if r.folded = r.folded[:0]; r.fieldType == String {
		state, folded := r.readString(textOf(cell))
		return state, data.TextValue(folded)
	}
	text := labels.Clean(textOf(cell))
	if text == "" {
		return Blank, data.Value{}
	}
	if position, ok := r.exact[text]; ok {
		return HasValue, data.NumberValue(float64(position))
	}
	if last := text[len(text)-1]; r.fieldType.Numeric() && last >= '0' && last <= '9' {
		return r.checked(readNumber(text, r.whole)) // no word for a gap ends in a digit
	}
	folded := r.fold(text)
	if r.fieldType == Enum {
		if position, ok := r.loose[enumKey(folded)]; ok {
			return r.checked(data.NumberValue(float64(position)), position != ambiguous)
		}
	}
	switch {
	case saysNothing(folded) || strings.ReplaceAll(folded, " ", "") == "none":
		return NotReported, data.Value{}
	case r.fieldType.Numeric():
		return r.checked(readNumber(text, r.whole))
	case r.fieldType == Boolean:
		switch enumKey(folded) {
		case "true", "yes", "y", "1":
			return HasValue, data.NumberValue(1)
		case "false", "no", "n", "0":
			return HasValue, data.NumberValue(0)
		}
	}
	return Unknown, data.Value{}
}

func textOf(cell data.Value) string {
	if cell.Kind == data.Set && len(cell.Members) == 0 {
		return ""
	}
	return cell.String()
}

func (r *Reader) readString(text string) (State, string) {
	if text = labels.Clean(text); text == "" {
		return Blank, ""
	}
	if text = r.fold(text); saysNothing(text) {
		return NotReported, ""
	}
	return HasValue, text
}

func (r *Reader) fitsAll(numbers []float64) bool {
	for _, number := range numbers {
		if !r.fits(number) {
			return false
		}
	}
	return true
}

func (r *Reader) fits(number float64) bool {
	return math.Abs(number) <= math.MaxFloat64 && (!r.whole || number == math.Trunc(number))
}

func (r *Reader) checked(value data.Value, ok bool) (State, data.Value) {
	if !ok || !r.fits(value.Number) {
		return Unknown, data.Value{}
	}
	return HasValue, value
}

// Infer settles the type of a field with no schema, so that it does not depend on the host's file reader.
func Infer(columns ...*data.Column) Type {
	numbers := NewReader(Field{Type: Number})
	var numeric, logical, someNumber, otherCell, pastOne bool
	for _, column := range columns {
		var kinds [data.Set + 1]bool
		for i, used := range column.Used() {
			value := column.Values.At(i)
			if !used || value.Kind == data.None || value.Kind == data.Text && labels.Clean(value.Text) == "" {
				continue
			}
			if value.Kind == data.Text && otherCell {
				kinds[data.Text] = true
				break
			}
			kinds[value.Kind] = true
			if state, number := numbers.Read(value); value.Kind == data.Number || value.Kind == data.Text && isPlainNumber(labels.Clean(value.Text)) {
				someNumber, pastOne = true, pastOne || number.Number != 0 && number.Number != 1
			} else if state != NotReported && state != Blank {
				otherCell = true
			}
		}
		numeric = numeric || kinds == [data.Set + 1]bool{data.Number: true}
		logical = logical || kinds == [data.Set + 1]bool{data.Bool: true}
	}
	switch {
	case logical && (!numeric || !pastOne): // TRUE and FALSE beside 1 and 0 are the same two answers
		return Boolean
	case numeric || someNumber && !otherCell:
		return Number
	}
	return String
}
