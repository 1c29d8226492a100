// Package sheets pairs the rows of two extraction tables.
package sheets

import (
	"slices"
	"strings"

	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// Sheet is an extraction table, with what a gr_extract() result adds to it.
type Sheet struct {
	Table   data.Table
	Fields  cells.Schema
	Unknown map[string][]string // each document's unreadable fields
}

// Bookkeeping lists the columns of an extraction table that are not fields.
var Bookkeeping = []string{"document", "document_id", "n_filled", "n_unverified", "conflicts", "status", "duplicate_of", "error"}

// Status is how much of a row's document was read.
type Status int8

// The statuses of a row.
const (
	Complete Status = iota
	Incomplete
	Unread
	duplicate
	empty
)

var statusWords = map[string]Status{"incomplete": Incomplete, "failed": Unread, "skipped": Unread, "duplicate": duplicate}

// Side is one sheet's rows.
type Side struct {
	Rows    []int32          // the row of each matched document
	AllRead bool             // every matched document was read in full
	Status  []Status         // of each row
	Unknown map[string][]int // by field, the rows in which the sheet declares it unreadable

	*Sheet
	name string
	keys data.Column // distinct texts; the parts of a key are joined by keyJoint
}

const keyJoint = "\x00"

func shown(key string) string { return strings.ReplaceAll(key, keyJoint, " / ") }

// texts returns a function for the text of each row in a column, as a key.
func (s *Side) texts(job *work.Job, name, argument string) (func(row int) string, error) {
	at, err := s.Table.Find(name, argument, s.name)
	if err != nil {
		return nil, err
	}
	column, err := s.Table.Columns[at].Read(job)
	return func(row int) string { return labels.Key(column.At(row)) }, err
}

// read finds each row's status and key. A bookkeeping column that is compared as a field is just a field.
func (s *Side) read(job *work.Job, by []string, fields cells.Schema) error {
	rows, err := s.Table.Rows(s.name)
	if err != nil {
		return err
	}
	if rows == 0 {
		return fault.Setting("`%s` has no rows; give a table with a row per document.", s.name)
	}
	s.Status = make([]Status, rows)
	for _, name := range []string{"status", "duplicate_of"} {
		if !slices.Contains(s.Table.Names, name) || slices.Contains(by, name) || slices.ContainsFunc(fields, func(f cells.Field) bool { return f.Name == name }) {
			continue
		}
		text, err := s.texts(job, name, name)
		if err != nil {
			return err
		}
		for row := range rows {
			job.Tick(row)
			// A sheet that R has written and another reader has read as text has NA for blank.
			if word := text(row); name == "status" {
				s.Status[row] = statusWords[labels.Fold(word)]
			} else if word != "" && !labels.SpellsMissing(word) {
				s.Status[row] = duplicate
			}
		}
	}
	if err := s.readKeys(job, by); err != nil {
		return err
	}
	return s.readUnknown(job)
}

func (s *Side) readKeys(job *work.Job, by []string) error {
	parts := make([]data.Column, len(by))
	for i, name := range by {
		at, err := s.Table.Find(name, "by", s.name)
		if err != nil {
			return fault.Setting("%v Name the column that identifies the document as `by`, or set `by` to NULL to pair rows by position.", err)
		}
		if s.keys.Codes != nil { // read with the other side's
			parts[i] = s.keys
			continue
		}
		if parts[i], err = s.Table.Columns[at].Read(job); err != nil {
			return err
		}
		parts[i] = labels.Keys(job, &parts[i])
	}
	lacking := func(row int) int {
		return slices.IndexFunc(parts, func(part data.Column) bool { return part.Codes[row] == data.Missing })
	}
	var maybeEmpty []int
	if by == nil || slices.ContainsFunc(parts, func(part data.Column) bool { return slices.Contains(part.Codes, data.Missing) }) {
		for row := range s.Status {
			if job.Tick(row); by == nil || lacking(row) >= 0 {
				maybeEmpty = append(maybeEmpty, row)
			}
		}
	}
	if err := s.markEmpty(job, slices.Clone(maybeEmpty)); err != nil {
		return err
	}
	for _, row := range maybeEmpty {
		if by != nil && s.Status[row] < duplicate {
			return fault.Setting("Row %d of `%s` has nothing in %s, which identifies the document. Fill it in, or remove the row.", fault.Row(row+1), fault.Table(s.name), fault.Column(by[lacking(row)]))
		}
	}
	s.keys = joinKeys(job, parts, len(s.Status))
	return nil
}

func joinKeys(job *work.Job, parts []data.Column, rows int) data.Column {
	if len(parts) == 1 && !parts[0].Values.AllNumbers() {
		return parts[0]
	}
	var known distinct.Set
	var key []byte
	codes := make([]int32, rows)
	for row := range codes {
		job.Tick(row)
		key = key[:0]
		for i := range parts {
			key = append(append(key, keyJoint[:min(i, 1)]...), parts[i].At(row).String()...)
		}
		codes[row], _ = known.Add(distinct.View(key))
	}
	return data.Column{Codes: codes, Values: data.Values{Texts: known.Texts}}
}

// markEmpty marks those of the rows that have nothing in any column.
func (s *Side) markEmpty(job *work.Job, rows []int) error {
	for _, source := range s.Table.Columns {
		if len(rows) == 0 {
			break
		}
		column, err := source.Read(job)
		if err != nil {
			return err
		}
		rows = slices.DeleteFunc(rows, func(row int) bool {
			cell := column.At(row)
			return cell.Kind == data.Number || labels.Key(cell) != ""
		})
	}
	for _, row := range rows {
		s.Status[row] = empty
	}
	return nil
}

func (s *Side) readUnknown(job *work.Job) (err error) {
	if len(s.Sheet.Unknown) == 0 {
		return nil
	}
	document := func(row int) string { return s.keys.At(row).Text }
	if slices.Contains(s.Table.Names, "document") {
		if document, err = s.texts(job, "document", "by"); err != nil {
			return err
		}
	}
	byKey := map[string][]string{}
	for name, fields := range s.Sheet.Unknown {
		key := labels.Key(data.TextValue(name))
		byKey[key] = append(byKey[key], fields...)
	}
	s.Unknown = map[string][]int{}
	for row := range s.Status {
		for _, field := range byKey[document(row)] {
			s.Unknown[field] = append(s.Unknown[field], row)
		}
	}
	return nil
}
