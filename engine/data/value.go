// Package data holds columns, tables and matrices as hosts hand them over, before any label rule.
package data

import (
	"math"
	"strconv"
	"strings"

	"hragree/engine/distinct"
	"hragree/engine/work"
)

// Kind is how a value was stored.
type Kind uint8

// The kinds of value.
const (
	None Kind = iota
	Number
	Text
	Bool
	Set
)

// ExactIntegers is the magnitude from which a float64 no longer holds every integer.
const ExactIntegers = 1 << 53

// Value is one cell.
type Value struct {
	Kind    Kind
	Number  float64 // of a Number; 0 or 1 for a Bool
	Text    string  // of a Text; the exact digits of a Number past ExactIntegers
	Members []Value // of a Set
}

// TextValue wraps a text.
func TextValue(text string) Value { return Value{Kind: Text, Text: text} }

// NumberValue wraps a number; NaN is no value.
func NumberValue(number float64) Value {
	if math.IsNaN(number) {
		return Value{}
	}
	return Value{Kind: Number, Number: number}
}

// BoolValue wraps a boolean.
func BoolValue(truth bool) Value {
	if truth {
		return Value{Kind: Bool, Number: 1}
	}
	return Value{Kind: Bool}
}

// ParseNumber reads a plain decimal number, such as -1, .5, 2e3 or Inf. Integers keep all their digits.
func ParseNumber(text string) (Value, bool) {
	unsigned := strings.TrimLeft(text, "+-")
	hasPoint := false
	for i := 0; i < len(unsigned) && unsigned != "Inf"; i++ {
		switch c := unsigned[i]; {
		case c >= '0' && c <= '9':
		case c == '.' || i > 0 && (c == 'e' || c == 'E' || c == '+' || c == '-'):
			hasPoint = true
		default:
			return Value{}, false
		}
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return Value{}, false
	}
	value := NumberValue(number)
	if !hasPoint && math.Abs(number) >= ExactIntegers && unsigned != "Inf" {
		value.Text = strings.TrimLeft(unsigned, "0")
		if number < 0 {
			value.Text = "-" + value.Text
		}
	}
	return value, true
}

// AppendNumber writes the one spelling of a number: the shortest that reads back as it.
func AppendNumber(out []byte, number float64) []byte {
	switch size := math.Abs(number); {
	case size < ExactIntegers && number == math.Trunc(number):
		return strconv.AppendInt(out, int64(number), 10)
	case math.IsInf(number, 1):
		return append(out, "Inf"...)
	case size < 1e-6 || size >= 1e21:
		return strconv.AppendFloat(out, number, 'g', -1, 64)
	case size >= ExactIntegers: // all digits, to equal the same number stored as an integer
		return strconv.AppendFloat(out, number, 'f', 0, 64)
	}
	// Most data has few decimals. Up to 15 digits that read back as the number are its shortest spelling.
	const billion = 1_000_000_000
	billionths := int64(math.Abs(number)*billion + 0.5)
	if math.Abs(number) >= 1e6 || float64(billionths)/billion != math.Abs(number) {
		return strconv.AppendFloat(out, number, 'f', -1, 64)
	}
	if number < 0 {
		out = append(out, '-')
	}
	out = strconv.AppendInt(out, billionths/billion, 10)
	point := len(out)
	out = strconv.AppendInt(out, billion+billionths%billion, 10) // the leading 1 keeps the zeros after the point
	for out[point] = '.'; out[len(out)-1] == '0'; {
		out = out[:len(out)-1]
	}
	return out
}

// BuildTexts makes count texts in parallel; write appends the i-th.
func BuildTexts(job *work.Job, count int, write func(out []byte, i int) []byte) distinct.Texts {
	const size = 1 << 12
	parts := make([][]byte, (count+size-1)/size)
	texts := distinct.Texts{Ends: make([]int64, count)}
	job.Workers(len(parts), 50*count, func(*work.Job) func(int) {
		var out []byte
		return func(part int) {
			out = out[:0]
			for i := part * size; i < min(count, (part+1)*size); i++ {
				out = write(out, i)
				texts.Ends[i] = int64(len(out))
			}
			parts[part] = append([]byte(nil), out...)
		}
	})
	total := 0
	for _, part := range parts {
		total += len(part)
	}
	texts.Bytes = make([]byte, 0, total)
	for part, bytes := range parts {
		job.Check()
		for i := part * size; i < min(count, (part+1)*size); i++ {
			texts.Ends[i] += int64(len(texts.Bytes))
		}
		texts.Bytes = append(texts.Bytes, bytes...)
	}
	return texts
}

// String is the value as text, with no cleaning.
func (v Value) String() string {
	switch {
	case v.Kind == Bool && v.Number == 1:
		return "TRUE"
	case v.Kind == Bool:
		return "FALSE"
	case v.Kind == Number && v.Text == "":
		return string(AppendNumber(nil, v.Number))
	case v.Kind == Set:
		members := make([]string, len(v.Members))
		for i, member := range v.Members {
			members[i] = member.String()
		}
		return "[" + strings.Join(members, ", ") + "]"
	}
	return v.Text
}
