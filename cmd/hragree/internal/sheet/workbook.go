package sheet

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/work"
)

// mostUnzipped bounds the memory that a workbook can ask for.
const mostUnzipped = 1 << 30

// worksheet is one sheet of an open workbook.
type worksheet struct {
	*excelize.File
	name     string
	from1904 bool
	tokens   map[int][]nfp.Token // of each style's number format
	dates    int
	dateCell string // the first
}

func (s *Sheet) readWorkbook(job *work.Job, content []byte, options Options) error {
	s.Format = Workbook
	file, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: mostUnzipped, UnzipXMLSizeLimit: mostUnzipped})
	if err != nil {
		return s.Errorf("The file cannot be read as an xlsx workbook (%v). Save it as xlsx or CSV.", err)
	}
	defer file.Close()
	w := worksheet{File: file, tokens: map[int][]nfp.Token{}}
	if err := w.choose(options.Worksheet); err != nil {
		return s.Errorf("%v", err)
	}
	if file.SheetCount > 1 {
		if s.File += ", sheet " + fault.Quote(w.name); options.Worksheet == "" {
			s.Note("No other sheet shows a table.")
		}
	}
	rows, err := w.cells(job)
	if err != nil {
		return s.Errorf("%v", err)
	}
	g := &grid{room: len(rows)}
	for row, cells := range rows {
		if err := g.add(row+1, cells); err != nil {
			return s.Errorf("%v", err)
		}
	}
	if _, err := s.join(job, g); err != nil {
		return err
	}
	if w.dates > 0 {
		s.Note("%d cell(s) hold a date or time, and are read as text such as 2024-03-01. The first is %s.", w.dates, w.dateCell)
	}
	if err := s.takeHeader(options); err != nil {
		return err
	}
	return s.tidy(options)
}

// choose takes the sheet that is asked for, or else the only one that shows a table.
func (w *worksheet) choose(wanted string) error {
	all := w.GetSheetList()
	if len(all) == 0 {
		return fault.Setting("This archive is not an xlsx workbook. Save the table as xlsx or CSV.")
	}
	names := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		if wanted != "" {
			return !strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(wanted))
		}
		return len(all) > 1 && !w.showsTable(name)
	})
	switch {
	case len(names) == 1:
		w.name = names[0]
		return nil
	case wanted != "":
		return fault.Setting("--sheet is %s, but the sheets are %s.", fault.Quote(wanted), fault.List(all))
	}
	return fault.Setting("The workbook has the sheets %s. Name one with --sheet.", fault.List(all))
}

func (w *worksheet) showsTable(name string) bool {
	visible, _ := w.GetSheetVisible(name)
	rows, err := w.Rows(name)
	if err != nil {
		return false // a chart
	}
	defer rows.Close()
	wideRows := 0
	for visible && wideRows < 2 && rows.Next() {
		if cells, _ := rows.Columns(); len(cells) > 1 {
			wideRows++
		}
	}
	return wideRows == 2
}

func (w *worksheet) cells(job *work.Job) ([][]string, error) {
	properties, err := w.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	w.from1904 = properties.Date1904 != nil && *properties.Date1904
	stored, err := w.GetRows(w.name, excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, err
	}
	shown, err := w.GetRows(w.name)
	if err != nil {
		return nil, err
	}
	for row, cells := range stored {
		job.Tick(row)
		for column, value := range cells {
			display := ""
			if row < len(shown) && column < len(shown[row]) {
				display = shown[row][column]
			}
			if value == "" || value != display {
				if cells[column], err = w.text(letter(column+1)+strconv.Itoa(row+1), value, display); err != nil {
					return nil, err
				}
			}
		}
	}
	return w.fillMerged(stored)
}

// text is what a cell means to its reader. A number keeps the digits that its format hides.
func (w *worksheet) text(cell, stored, shown string) (string, error) {
	if stored == "" {
		return "", w.checkCalculated(cell)
	}
	value, isNumber := data.ParseNumber(stored)
	switch {
	case !isNumber:
		return stored, nil
	case shown == "TRUE" || shown == "FALSE":
		return shown, nil
	case strings.HasSuffix(shown, "%"):
		return w.percentage(cell, value.Number)
	}
	if isDate, err := w.hasFormat(cell, nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes); isDate || err != nil {
		return w.date(cell, value.Number, shown), err
	}
	if padded := strings.TrimLeft(shown, "0"); padded == stored {
		return shown, nil // the format 000 makes 7 the code 007
	}
	if strings.Trim(stored, "0123456789") == "" {
		return stored, nil
	}
	return fifteenDigits(value.Number), nil
}

// fifteenDigits is a spreadsheet's own precision, at which 0.1 + 0.2 is 0.3.
func fifteenDigits(number float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	return data.NumberValue(rounded).String()
}

// percentage makes 0.45 the 45% that was typed. A quoted "%" in a format is a unit, and scales nothing.
func (w *worksheet) percentage(cell string, number float64) (string, error) {
	scales, err := w.hasFormat(cell, nfp.TokenTypePercent)
	if scales {
		number *= 100
	}
	return fifteenDigits(number) + "%", err
}

// builtInFormat stands for the numbered formats of ECMA-376, 18.8.30, that are not plain numbers.
func builtInFormat(id int) string {
	switch {
	case id == 9 || id == 10:
		return "0%"
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 45 && id <= 47, id >= 50 && id <= 58:
		return "yyyy"
	}
	return "0"
}

// hasFormat tells whether a cell's number format has a token of one of the kinds.
func (w *worksheet) hasFormat(cell string, kinds ...string) (bool, error) {
	id, err := w.GetCellStyle(w.name, cell)
	if err != nil {
		return false, err
	}
	if _, ok := w.tokens[id]; !ok {
		style, err := w.GetStyle(id)
		if err != nil {
			return false, err
		}
		code := builtInFormat(style.NumFmt)
		if style.CustomNumFmt != nil {
			code = *style.CustomNumFmt
		}
		parser := nfp.NumberFormatParser()
		w.tokens[id] = nil
		for _, section := range parser.Parse(code) {
			w.tokens[id] = append(w.tokens[id], section.Items...)
		}
	}
	return slices.ContainsFunc(w.tokens[id], func(token nfp.Token) bool { return slices.Contains(kinds, token.TType) }), nil
}

// date spells a date one way, whatever its format, and never as its serial number.
func (w *worksheet) date(cell string, serial float64, shown string) string {
	if w.dates++; w.dates == 1 {
		w.dateCell = cell
	}
	moment, err := excelize.ExcelDateToTime(serial, w.from1904)
	switch moment = moment.Round(time.Second); {
	case err != nil:
		return shown
	case serial < 1:
		return moment.Format(time.TimeOnly)
	}
	return strings.TrimSuffix(moment.Format(time.DateTime), " 00:00:00")
}

// checkCalculated refuses a formula that a program wrote and no spreadsheet has worked out.
func (w *worksheet) checkCalculated(cell string) error {
	formula, err := w.GetCellFormula(w.name, cell)
	if err != nil || formula == "" {
		return err
	}
	if kind, err := w.GetCellType(w.name, cell); err != nil || kind == excelize.CellTypeFormula {
		return err // its value is the empty text
	}
	return fault.Setting("Cell %s has a formula with no stored value. Open the workbook in a spreadsheet program, and save it.", cell)
}

// fillMerged repeats a cell that is merged down a column, such as a paper's name beside its studies.
func (w *worksheet) fillMerged(rows [][]string) ([][]string, error) {
	merged, err := w.GetMergeCells(w.name, true)
	if err != nil {
		return nil, err
	}
	for _, area := range merged {
		column, top, err := excelize.CellNameToCoordinates(area.GetStartAxis())
		if err != nil {
			return nil, fmt.Errorf("merged cells: %w", err)
		}
		right, bottom, err := excelize.CellNameToCoordinates(area.GetEndAxis())
		if err != nil {
			return nil, fmt.Errorf("merged cells: %w", err)
		}
		for row := top; right == column && row < min(bottom, len(rows)) && column <= len(rows[top-1]); row++ {
			rows[row] = append(rows[row], make([]string, max(0, column-len(rows[row])))...)
			rows[row][column-1] = rows[top-1][column-1]
		}
	}
	return rows, nil
}
