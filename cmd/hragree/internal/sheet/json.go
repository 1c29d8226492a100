package sheet

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// startsAsJSON tells an object, or an array of objects, from a header such as "[id],[a]".
func startsAsJSON(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(text, "[ \t\n"), []byte("{"))
}

// records collects JSON objects as rows. A cell that is an array or an object keeps its JSON text.
type records struct {
	grid
	names []string
	known map[string]int // each spelling's column
	cells []string
	given []bool
}

func (s *Sheet) readJSON(job *work.Job, content []byte) error {
	s.Format = JSON
	r := records{known: map[string]int{}}
	var err error
	next := func(line int, text string) bool {
		if job.Tick(line); strings.TrimSpace(text) != "" {
			if err = r.add(line, text); err != nil {
				err = ErrorAt(s.Place(line, nil), "%v", err)
			}
		}
		return err == nil
	}
	text, line := distinct.View(content), 1
	if gjson.Parse(text).IsArray() && !gjson.Valid(text) {
		text = withoutNaN(text)
	}
	if array := gjson.Parse(text); array.IsArray() && gjson.Valid(text) {
		counted := 0
		array.ForEach(func(_, record gjson.Result) bool {
			line, counted = line+strings.Count(text[counted:record.Index], "\n"), record.Index
			return next(line, record.Raw)
		})
	} else {
		for record := range strings.Lines(text) {
			if !next(line, record) {
				break
			}
			line++
		}
	}
	if err != nil {
		return err
	}
	if _, err := s.join(job, &r.grid); err != nil {
		return err
	}
	if len(s.Rows) == 0 {
		return s.Errorf("No record has a value.")
	}
	for i, column := range s.Columns {
		column.Name = r.names[i]
	}
	return nil
}

var stringOrNaN = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN`) })

// withoutNaN mends the gaps that Python's json module writes.
func withoutNaN(text string) string {
	return stringOrNaN().ReplaceAllStringFunc(text, func(found string) string {
		if found == "NaN" {
			return "null"
		}
		return found
	})
}

func (r *records) add(line int, text string) (err error) {
	isValid := gjson.Valid(text)
	if !isValid {
		text = withoutNaN(text)
		isValid = gjson.Valid(text)
	}
	record := gjson.Parse(text)
	if !isValid || !record.IsObject() {
		return fault.Setting("This is not one whole JSON object. Write each record on a line of its own, with null for a gap.")
	}
	clear(r.cells)
	clear(r.given)
	record.ForEach(func(key, value gjson.Result) bool {
		at := r.column(key.Str)
		if r.given[at] {
			err = fault.Setting("The key %s is there twice.", fault.Quote(key.Str))
		}
		r.cells[at], r.given[at] = cellText(value), true
		return err == nil
	})
	if err != nil {
		return err
	}
	return r.grid.add(line, r.cells)
}

// column finds a key's column. Two spellings are one column, unless they first meet in one record.
func (r *records) column(key string) int {
	at, ok := r.known[key]
	if ok {
		return at
	}
	wanted := NameKey(key)
	if at = slices.IndexFunc(r.names, func(name string) bool { return NameKey(name) == wanted }); at < 0 || r.given[at] {
		at = len(r.names)
		r.names, r.cells, r.given = append(r.names, labels.Clean(key)), append(r.cells, ""), append(r.given, false)
	}
	r.known[key] = at
	return at
}

func cellText(value gjson.Result) string {
	if number, ok := data.ParseNumber(value.Raw); ok {
		return number.String()
	}
	return value.String()
}
