package wire

import (
	stdjson "encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"

	"hragree/engine/fault"
	"hragree/engine/work"
)

// mostDepth bounds the recursion of everything that reads JSON.
const mostDepth = 32

// parse checks a whole text, so that later steps may take its syntax for granted.
func (d *decoder) parse(text string) (gjson.Result, error) {
	if !utf8.ValidString(text) {
		return gjson.Result{}, fault.New(fault.BadRequest, "The request is not valid UTF-8; convert its text first.")
	}
	depth := 0
	for at := 0; at < len(text); at++ {
		d.job.Tick(at)
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '[', '{':
			if depth++; depth > mostDepth {
				return gjson.Result{}, fault.New(fault.TooLarge, "The JSON is nested more than %d deep.", mostDepth)
			}
		case ']', '}':
			depth--
		}
	}
	if !gjson.Valid(text) {
		// Slower, but it says what is wrong.
		return gjson.Result{}, fault.New(fault.BadRequest, "The request is not valid JSON: %v.", stdjson.Unmarshal([]byte(text), &struct{}{}))
	}
	return gjson.Parse(text), nil
}

func closingQuote(text string, opening int) int {
	at := opening + 1
	for ; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}

// eachElement visits the place of each element of a valid array. Unlike a general parser it converts
// nothing, since a column has few distinct cells.
func eachElement(job *work.Job, array string, visit func(from, to int)) {
	for at, count := 1, 0; ; count++ {
		job.Tick(count)
		for array[at] <= ' ' || array[at] == ',' {
			at++
		}
		start := at
		switch array[at] {
		case ']':
			return
		case '"':
			at = closingQuote(array, at) + 1
		case '[', '{':
			at += nestedLength(array[at:])
		default:
			for array[at] > ' ' && array[at] != ',' && array[at] != ']' {
				at++
			}
		}
		visit(start, at)
	}
}

func nestedLength(text string) int {
	for at, depth := 0, 0; ; at++ {
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
}

func unquote(token string) (string, error) {
	if !strings.Contains(token, `\`) {
		return token[1 : len(token)-1], nil
	}
	var text string
	if err := json.Unmarshal([]byte(token), &text); err != nil {
		return "", fault.New(fault.BadRequest, "The text %s cannot be read: %v.", fault.Quote(token), err)
	}
	if strings.Count(text, "\ufffd") > strings.Count(token, "\ufffd")+strings.Count(strings.ToLower(token), `\ufffd`) {
		return "", fault.Setting("The text %s has half of a surrogate pair, so it is not valid UTF-8. Read the file again with its own encoding.", fault.Quote(token))
	}
	return text, nil
}

// object is the members of a JSON object, in order, split once.
type object struct {
	keys   []string
	values []gjson.Result
}

func membersOf(value gjson.Result) object {
	var o object
	if value.IsObject() {
		o.keys, o.values = make([]string, 0, 8), make([]gjson.Result, 0, 8)
		value.ForEach(func(key, member gjson.Result) bool {
			o.keys, o.values = append(o.keys, key.Str), append(o.values, member)
			return true
		})
	}
	return o
}

func (o object) get(key string) gjson.Result {
	for i, candidate := range o.keys {
		if candidate == key {
			return o.values[i]
		}
	}
	return gjson.Result{}
}

// shape is the tag of a tagged form, or "column" for a plain factor or an untagged buffer.
func (o object) shape() string {
	if tag := o.get("shape"); tag.Type == gjson.String {
		return tag.Str
	}
	switch values := o.get("values"); {
	case o.get("buffer").Type == gjson.Number, values.IsArray() && len(o.keys) == 2 && o.get("levels").IsArray():
		return "column"
	case values.IsArray() && o.get("columns").IsArray() && strings.HasPrefix(strings.TrimLeft(values.Raw[1:], " \t\r\n"), "["):
		return "matrix"
	}
	return ""
}

func countElements(array string) int {
	if strings.TrimSpace(array[1:]) == "]" {
		return 0
	}
	count := 1
	for at := 1; at < len(array); at++ {
		switch array[at] {
		case ',':
			count++
		case '"':
			at = closingQuote(array, at)
		case '[', '{':
			at += nestedLength(array[at:]) - 1
		}
	}
	return count
}
