// Package sheet reads a CSV, TSV, xlsx or JSON Lines file as named columns of text, and remembers
// where in the file each cell stands.
package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// Format is the kind of file.
type Format int

// The formats.
const (
	Delimited Format = iota
	Workbook
	JSON
)

// Values of Options.HeaderRow that are not a row.
const (
	FindHeader = -1
	NoHeader   = 0
)

// Options are what the user has said about a file.
type Options struct {
	Encoding  string // of text with no byte-order mark; UTF-8 if empty
	Delimiter rune   // 0 to find it
	Worksheet string
	HeaderRow int
	Expected  []string // names that mark the header row
	HasKey    bool     // one of them names the rows
	KeepEmpty bool     // keeps empty rows among the data, where a row's position is its key
}

// Column holds cells as they were written. A blank cell is missing, and a text may be listed twice.
type Column struct {
	data.Column
	Name    string
	Number  int // from 1
	Unnamed bool
}

// Sheet is the table in one file.
type Sheet struct {
	File      string
	Format    Format
	Delimiter rune
	Columns   []*Column
	HeaderRow int     // NoHeader where no row holds the names
	Rows      []int32 // each data row's number, as a spreadsheet shows it
	// HeaderIsGuessed tells that neither Options.HeaderRow nor an expected name vouches for the header.
	HeaderIsGuessed bool
	Notes           []string // what was done to the file's content
}

// Read parses a file's content. The format follows from the content, since standard input has no name.
func Read(job *work.Job, file string, content []byte, options Options) (*Sheet, error) {
	s := &Sheet{File: file}
	switch {
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return s, s.readWorkbook(job, content, options)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return nil, s.Errorf("This is an old .xls workbook, or one with a password. Save it as xlsx with no password, or as CSV.")
	case options.Worksheet != "":
		return nil, s.Errorf("--sheet is for xlsx workbooks, and this is not one.")
	}
	text, err := Decode(file, content, options.Encoding)
	if err != nil {
		return nil, err
	}
	if text = withoutFence(text); startsAsJSON(text) || slices.Contains([]string{".jsonl", ".ndjson", ".json"}, strings.ToLower(filepath.Ext(file))) {
		return s, s.readJSON(job, text)
	}
	return s, s.readDelimited(job, text, options)
}

// withoutFence empties the lines of a Markdown code fence, in which a model's answer often comes.
func withoutFence(text []byte) []byte {
	fence := []byte("```")
	if end := bytes.IndexByte(text, '\n'); end >= 0 && bytes.HasPrefix(text, fence) {
		return bytes.TrimSuffix(bytes.TrimRight(text[end:], " \n"), fence)
	}
	return text
}

// Errorf is an error about the whole file.
func (s *Sheet) Errorf(format string, args ...any) error { return ErrorAt(s.File, format, args...) }

// ErrorAt is an error about a place.
func ErrorAt(place, format string, args ...any) error {
	return errors.New(place + ": " + fmt.Sprintf(format, args...))
}

// Note records what was done to the content, once.
func (s *Sheet) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// Place names a row of the file, a column, or both; 0 and nil leave them out.
func (s *Sheet) Place(row int, column *Column) string {
	place := s.File
	switch {
	case row > 0 && s.Format == JSON:
		place += fmt.Sprintf(", line %d", row)
	case row > 0:
		place += fmt.Sprintf(", row %d", row)
	}
	switch {
	case column == nil:
	case s.Format == JSON:
		place += ", key " + fault.Quote(column.Name)
	case column.Name == "" || column.Name == letter(column.Number):
		place += ", column " + letter(column.Number)
	default:
		place += fmt.Sprintf(", column %s (%s)", letter(column.Number), fault.Quote(column.Name))
	}
	return place
}

// PlaceOf names the first cell that holds one of a column's texts.
func (s *Sheet) PlaceOf(column *Column, value int) string {
	if at := slices.Index(column.Codes, int32(value)); at >= 0 && column.Len() == len(s.Rows) {
		return s.Place(int(s.Rows[at]), column)
	}
	return s.Place(0, column)
}

func letter(number int) string {
	if name, err := excelize.ColumnNumberToName(number); err == nil {
		return name
	}
	return fmt.Sprint(number)
}

// Text returns the cell of a data row, trimmed.
func (c *Column) Text(row int) string { return labels.Clean(c.At(row).Text) }

// NameKey is what two spellings of a header share: "Sample Size" and "sample_size" have one key.
func NameKey(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(labels.Fold(labels.Clean(name)), "_", " ")), "")
}

// Lookup returns the columns that a name can mean: those spelled so, or else those with its key.
func (s *Sheet) Lookup(name string) []*Column {
	var exact, alike []*Column
	name, key := labels.Clean(name), NameKey(name)
	for _, column := range s.Columns {
		if column.Name == name {
			exact = append(exact, column)
		} else if NameKey(column.Name) == key {
			alike = append(alike, column)
		}
	}
	if exact != nil {
		return exact
	}
	return alike
}

// Find returns the one column that a flag names.
func (s *Sheet) Find(flag, name string) (*Column, error) {
	found := s.Lookup(name)
	switch len(found) {
	case 0:
		names := Names(s.Columns)
		return nil, ErrorAt(s.Place(s.HeaderRow, nil), "%s names the column %s, but the columns are %s. Did you mean %s?",
			flag, fault.Quote(name), fault.List(names), fault.Quote(fault.Nearest(name, names)))
	case 1:
		return found[0], nil
	}
	return nil, ErrorAt(s.Place(s.HeaderRow, found[1]), "%s names %s, which is column %s too. Rename or remove one of them.",
		flag, fault.Quote(name), letter(found[0].Number))
}

// Names lists the columns' names.
func Names(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}
