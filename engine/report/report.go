// Package report lays out numbers, tables and matrices as R prints them.
package report

import (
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
	HasUnits      bool // the numbers may be tiny, so small ones keep their significant digits
	lines         []string
}

// Line adds a line.
func (p *Page) Line(text string) { p.lines = append(p.lines, text) }

// Text is the report, without a final line break.
func (p *Page) Text() string { return strings.Join(p.lines, "\n") }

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

// Matrix adds a matrix. With titles it looks like an R table, whose columns have one width.
func (p *Page) Matrix(m *data.Matrix) {
	titled := m.RowTitle != ""
	side := texts(Plain(m.RowTitle), m.Rows...)
	all := p.numbers("", m.Values...)
	columns := make([]column, len(m.Columns))
	for j, name := range m.Columns {
		numbers := make([]float64, len(m.Rows))
		for i := range numbers {
			numbers[i] = m.At(i, j)
		}
		columns[j] = p.numbers(Plain(name), numbers...)
	}
	if titled {
		common := widthOf(all)
		for i := range side.cells {
			side.cells[i] = "  " + side.cells[i]
			for j := range columns {
				columns[j].cells[i] = padding(columns[j].cells[i], common) + columns[j].cells[i]
			}
		}
	}
	p.blocks(Plain(m.ColumnTitle), side, columns)
}

// blocks prints as many columns side by side as fit the width, then the next ones below.
func (p *Page) blocks(title string, side column, columns []column) {
	sideWidth := widthOf(side)
	for len(columns) > 0 {
		lines := append([]string{side.header}, side.cells...)
		for i, line := range lines {
			lines[i] = line + padding(line, sideWidth)
		}
		for used := sideWidth; len(columns) > 0; columns = columns[1:] {
			next := columns[0]
			size := widthOf(next) + 1
			if used > sideWidth && used+size >= p.Width {
				break
			}
			used += size
			for i, cell := range append([]string{next.header}, next.cells...) {
				lines[i] += padding(cell, size) + cell
			}
		}
		if title != "" {
			p.Line(padding("", sideWidth) + title)
		}
		p.lines = append(p.lines, lines...)
	}
}

func widthOf(c column) int {
	widest := displayWidth(c.header)
	for _, cell := range c.cells {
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
