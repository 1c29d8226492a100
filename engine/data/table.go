package data

import (
	"slices"

	"hragree/engine/fault"
)

// Table is named columns.
type Table struct {
	Names    []string
	Columns  []Source
	RowNames Source // may be nil
	// What the two sides of a count table are called.
	RowTitle, ColumnTitle string
}

// Rows is the columns' common length. Argument names the table in an error.
func (t *Table) Rows(argument string) (int, error) {
	if len(t.Columns) == 0 {
		return 0, nil
	}
	rows := t.Columns[0].Len()
	if t.RowNames != nil && t.RowNames.Len() != rows {
		return 0, fault.Setting("`%s` has %d row(s) and %d row name(s).", argument, rows, t.RowNames.Len())
	}
	for i, column := range t.Columns {
		if column.Len() != rows {
			return 0, fault.Setting("The columns of `%s` differ in length: %s has %d cell(s) and %s has %d. "+
				"Mark a gap with a missing value.", argument, fault.Quote(t.Names[0]), rows, fault.Quote(t.Names[i]), column.Len())
		}
	}
	return rows, nil
}

// Find returns the position of the one column with a name. The arguments that hold the name and the
// table are for the error.
func (t *Table) Find(name, nameArgument, tableArgument string) (int, error) {
	at := slices.Index(t.Names, name)
	switch {
	case at < 0 && len(t.Names) == 0:
		return 0, fault.Setting("`%s` has no columns, so it lacks %s.", tableArgument, fault.Quote(name))
	case at < 0:
		return 0, fault.Setting("`%s` names the column %s, which `%s` does not have. Did you mean %s?",
			nameArgument, fault.Quote(name), tableArgument, fault.Quote(fault.Nearest(name, t.Names)))
	case slices.Contains(t.Names[at+1:], name):
		return 0, fault.Setting("`%s` has more than one column named %s; rename or remove one.", tableArgument, fault.Quote(name))
	}
	return at, nil
}

// Matrix is numbers with named rows and columns.
type Matrix struct {
	RowTitle, ColumnTitle string
	Rows, Columns         []string  // Rows is nil where they have no names
	Values                []float64 // row by row
}

// Height is the number of rows.
func (m *Matrix) Height() int { return len(m.Values) / max(1, len(m.Columns)) }

// At returns one number.
func (m *Matrix) At(row, column int) float64 { return m.Values[row*len(m.Columns)+column] }

// Table splits the matrix into columns.
func (m *Matrix) Table() Table {
	table := Table{Names: m.Columns, RowTitle: m.RowTitle, ColumnTitle: m.ColumnTitle}
	if m.Rows != nil {
		table.RowNames = TextColumn(m.Rows...)
	}
	numbers := make([]float64, m.Height())
	for column := range m.Columns {
		for row := range numbers {
			numbers[row] = m.At(row, column)
		}
		table.Columns = append(table.Columns, NumberColumn(numbers))
	}
	return table
}

// Columnar marks a struct whose members are the columns of one table. A slice of structs is a table
// too; this form is for long ones.
type Columnar struct {
	Withheld bool // the columns are empty, since the request did not want them
	Rows     int  // of a withheld table
}
