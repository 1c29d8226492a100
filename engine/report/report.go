// Package report lays out numbers, tables and matrices as R prints them.
package report

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"hragree/engine/data"
	"hragree/engine/labels"
)

// Page collects the lines of a report.
type Page struct {
	Digits, Width int
	lines         []string
}

// Line adds a line.
func (p *Page) Line(text string) { p.lines = append(p.lines, text) }

// Text is the report, without a final line break.
func (p *Page) Text() string { return strings.Join(p.lines, "\n") }

// Column is a header and its cells.
type Column struct {
	Header string
	Cells  []string
}

// Numbers formats a column, with the fewest decimals that show every number rounded to Digits.
func (p *Page) Numbers(header string, numbers ...float64) Column {
	decimals := 0
	for _, number := range numbers {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(number, 'f', p.Digits, 64), ".")
		decimals = max(decimals, len(strings.TrimRight(fraction, "0")))
	}
	column := Column{Header: header, Cells: make([]string, len(numbers))}
	for i, number := range numbers {
		column.Cells[i] = strconv.FormatFloat(number, 'f', decimals, 64)
		if math.IsNaN(number) {
			column.Cells[i] = "NA"
		} else if strings.Trim(column.Cells[i], "-0.") == "" {
			column.Cells[i] = strings.TrimPrefix(column.Cells[i], "-")
		}
	}
	return column
}

// Significant formats numbers whose sizes differ widely, each to at least Digits decimals or significant digits.
func (p *Page) Significant(header string, numbers ...float64) Column {
	column := p.Numbers(header, numbers...)
	for i, number := range numbers {
		if number != 0 && math.Abs(number) < 0.1 {
			column.Cells[i] = strconv.FormatFloat(number, 'g', max(1, p.Digits), 64)
		}
	}
	return column
}

// Texts makes a column of users' texts; an empty one is missing.
func Texts(header string, texts ...string) Column {
	column := Column{Header: header, Cells: make([]string, len(texts))}
	for i, text := range texts {
		if column.Cells[i] = Plain(text); text == "" {
			column.Cells[i] = "<NA>"
		}
	}
	return column
}

// Of gathers one value from each row.
func Of[Row, T any](rows []Row, value func(Row) T) []T {
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = value(row)
	}
	return values
}

// Plain escapes what would move the cursor or turn the line around.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			plain.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// Table adds a table as print.data.frame does without row names.
func (p *Page) Table(columns ...Column) {
	p.blocks("", Column{Cells: make([]string, len(columns[0].Cells))}, columns)
}

// Matrix adds a matrix. With titles it looks like an R table, whose columns have one width.
func (p *Page) Matrix(m *data.Matrix) {
	titled := m.RowTitle != ""
	side := Texts(Plain(m.RowTitle), m.Rows...)
	all := p.Numbers("", m.Values...)
	columns := make([]Column, len(m.Columns))
	for j, name := range m.Columns {
		numbers := make([]float64, len(m.Rows))
		for i := range numbers {
			numbers[i] = m.At(i, j)
		}
		columns[j] = p.Numbers(Plain(name), numbers...)
	}
	if titled {
		common := widthOf(all)
		for i := range side.Cells {
			side.Cells[i] = "  " + side.Cells[i]
			for j := range columns {
				columns[j].Cells[i] = padding(columns[j].Cells[i], common) + columns[j].Cells[i]
			}
		}
	}
	p.blocks(Plain(m.ColumnTitle), side, columns)
}

// blocks prints as many columns side by side as fit the width, then the next ones below.
func (p *Page) blocks(title string, side Column, columns []Column) {
	sideWidth := widthOf(side)
	for len(columns) > 0 {
		lines := append([]string{side.Header}, side.Cells...)
		for i, line := range lines {
			lines[i] = line + padding(line, sideWidth)
		}
		for used := sideWidth; len(columns) > 0; columns = columns[1:] {
			column := columns[0]
			size := widthOf(column) + 1
			if used > sideWidth && used+size >= p.Width {
				break
			}
			used += size
			for i, cell := range append([]string{column.Header}, column.Cells...) {
				lines[i] += padding(cell, size) + cell
			}
		}
		if title != "" {
			p.Line(padding("", sideWidth) + title)
		}
		p.lines = append(p.lines, lines...)
	}
}

func widthOf(column Column) int {
	widest := displayWidth(column.Header)
	for _, cell := range column.Cells {
		widest = max(widest, displayWidth(cell))
	}
	return widest
}

func padding(text string, size int) string { return strings.Repeat(" ", size-displayWidth(text)) }

func displayWidth(text string) int {
	cells := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r) || labels.IsInvisible(r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
