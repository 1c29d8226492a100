// Package export writes a table for people to open in a spreadsheet, in which text stays text.
package export

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"hragree/engine/data"
	"hragree/engine/labels"
)

// Table is rows of texts and numbers under a header.
type Table struct {
	Header []string
	Rows   [][]data.Value
}

// Extensions are those of the formats that Write has.
var Extensions = []string{".csv", ".xlsx"}

// Extension returns a path's extension in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Write replaces the file at path in one step, so that a failure or an interrupt leaves no half of a table.
func Write(ctx context.Context, path string, table Table) error {
	header := make([]data.Value, len(table.Header))
	for i, name := range table.Header {
		header[i] = data.TextValue(name)
	}
	write, content := writeCSV, bytes.Buffer{}
	if Extension(path) == ".xlsx" {
		write = writeWorkbook
	}
	if err := errors.Join(write(ctx, &content, slices.Concat([][]data.Value{header}, table.Rows)), ctx.Err()); err != nil {
		return err
	}
	mode := os.FileMode(0o666)
	if earlier, err := os.Stat(path); err == nil {
		mode = earlier.Mode().Perm()
	}
	draft := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	defer os.Remove(draft)
	if err := os.WriteFile(draft, content.Bytes(), mode); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func writeCSV(_ context.Context, out io.Writer, rows [][]data.Value) error {
	records, isASCII := make([][]string, len(rows)), true
	for i, row := range rows {
		for _, cell := range row {
			text := defused(cell.String())
			records[i], isASCII = append(records[i], text), isASCII && labels.IsASCII(text)
		}
	}
	if !isASCII { // without the mark, Excel takes the file to be in the system's code page
		if _, err := io.WriteString(out, "\ufeff"); err != nil {
			return err
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}

// defused puts an apostrophe before a text that a spreadsheet would run as a formula.
func defused(text string) string {
	trimmed := strings.TrimSpace(text)
	if _, isNumber := data.ParseNumber(text); !isNumber && strings.IndexAny(trimmed, "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}

func writeWorkbook(ctx context.Context, out io.Writer, rows [][]data.Value) error {
	if len(rows) > excelize.TotalRows {
		return fmt.Errorf("a worksheet holds %d rows, and there are %d; write a .csv file", excelize.TotalRows, len(rows))
	}
	file := excelize.NewFile()
	defer file.Close()
	const textFormat = 49 // "@", under which a cell stays text when someone edits it
	asText, err := file.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	stream, err := file.NewStreamWriter(file.GetSheetName(0))
	if err != nil {
		return err
	}
	if err := stream.SetColWidth(1, len(rows[0]), 24); err != nil {
		return err
	}
	for i, row := range rows {
		cells := make([]any, len(row))
		for j, cell := range row {
			switch {
			case cell.Kind == data.Number:
				cells[j] = cell.Number
			case len(cell.Text) > excelize.TotalCellChars && len(utf16.Encode([]rune(cell.Text))) > excelize.TotalCellChars:
				return fmt.Errorf("row %d has a text that is too long for a worksheet's cell; write a .csv file", i+1)
			default:
				cells[j] = excelize.Cell{StyleID: asText, Value: cell.Text}
			}
		}
		if err := errors.Join(stream.SetRow(fmt.Sprintf("A%d", i+1), cells), ctx.Err()); err != nil {
			return err
		}
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return file.Write(out)
}
