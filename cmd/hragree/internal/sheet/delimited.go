package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"hragree/engine/distinct"
	"hragree/engine/work"
)

// delimiters are in order of preference: a comma is the likeliest to be part of a cell.
const delimiters = "\t;,|"

// chunkSize is the text that one worker parses at a time.
const chunkSize = 1 << 20

var lineEnd = []byte("\n")

func (s *Sheet) readDelimited(job *work.Job, text []byte, options Options) error {
	text, declared := withoutSepLine(text)
	if s.Delimiter = options.Delimiter; s.Delimiter == 0 {
		s.Delimiter = declared
	}
	if s.Delimiter == 0 {
		s.Delimiter = findDelimiter(text)
	}
	parts, err := s.parseChunks(job, split(text))
	if err != nil { // perhaps only because a cut fell inside a cell
		if parts, err = s.parseChunks(job, [][]byte{text}); err != nil {
			return err
		}
	}
	widths, err := s.join(job, parts...)
	if err != nil {
		return err
	}
	if err := s.takeHeader(options); err != nil {
		return err
	}
	if err := s.checkWidths(widths[len(widths)-len(s.Rows)-min(1, s.HeaderRow):]); err != nil {
		return err
	}
	return s.tidy(options)
}

// withoutSepLine removes Excel's "sep=;" line, which it does not count as a row.
func withoutSepLine(text []byte) (rest []byte, delimiter rune) {
	first, rest, _ := bytes.Cut(text, lineEnd)
	if declared, ok := bytes.CutPrefix(bytes.Trim(first, `"`), []byte("sep=")); ok && len(declared) == 1 {
		return rest, rune(declared[0])
	}
	return text, 0
}

func newReader(text []byte, delimiter rune, lazyQuotes bool) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord, reader.LazyQuotes = delimiter, -1, true, lazyQuotes
	// This finds a quote after ", ", but it would swallow the empty cells between tabs or spaces.
	reader.TrimLeadingSpace = delimiter > ' ' && bytes.Contains(text, []byte(` "`))
	return reader
}

// findDelimiter returns the delimiter that splits most of the first rows into one number of cells.
func findDelimiter(text []byte) rune {
	const sampleRows = 200
	best, most := ',', 0
	for _, delimiter := range delimiters {
		reader, rowsByWidth := newReader(text[:min(len(text), chunkSize)], delimiter, true), map[int]int{}
		for range sampleRows {
			record, err := reader.Read()
			if err != nil {
				break
			}
			if rowsByWidth[len(record)]++; len(record) > 1 && rowsByWidth[len(record)] > most {
				best, most = delimiter, rowsByWidth[len(record)]
			}
		}
	}
	return best
}

// split cuts text at line ends that have an even number of quotes before them.
func split(text []byte) [][]byte {
	var chunks [][]byte
	for len(text) > 2*chunkSize {
		end, quotes := chunkSize, bytes.Count(text[:chunkSize], []byte(`"`))
		for line := range bytes.Lines(text[end:]) {
			end, quotes = end+len(line), quotes+bytes.Count(line, []byte(`"`))
			if quotes%2 == 0 {
				break
			}
		}
		chunks, text = append(chunks, text[:end]), text[end:]
	}
	return append(chunks, text)
}

func (s *Sheet) parseChunks(job *work.Job, chunks [][]byte) ([]*grid, error) {
	parts, heights := make([]*grid, len(chunks)), make([]int, len(chunks))
	err := job.Try(len(chunks), len(chunks)*chunkSize, func(job *work.Job, i int) (err error) {
		parts[i], heights[i], err = s.parse(job, chunks[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	above := 0
	for i, part := range parts {
		for row := range part.rows {
			part.rows[row] += int32(above)
		}
		above += heights[i]
	}
	return parts, nil
}

// parse reads whole rows. Their height counts the empty lines, and not the line breaks inside cells.
func (s *Sheet) parse(job *work.Job, text []byte) (g *grid, height int, err error) {
	lines, inCells := bytes.Count(text, lineEnd), 0
	g = &grid{room: lines + 1}
	if s.Delimiter < utf8.RuneSelf && bytes.IndexByte(text, '"') < 0 {
		return g, lines, s.parseUnquoted(job, g, distinct.View(text))
	}
	for reader := newReader(text, s.Delimiter, false); ; {
		job.Tick(len(g.rows))
		start := reader.InputOffset()
		record, err := reader.Read()
		var line int
		switch {
		case err == nil:
			line, _ = reader.FieldPos(0)
		case errors.Is(err, io.EOF):
			return g, lines - inCells, nil
		default:
			var failure *csv.ParseError
			if !errors.As(err, &failure) {
				return nil, 0, s.Errorf("%v", err)
			}
			line = failure.StartLine
			column := &Column{Number: len(record) + 1}
			if record = withInchMarks(text[start:reader.InputOffset()], s.Delimiter, failure); record == nil {
				return nil, 0, ErrorAt(s.Place(line-inCells, column), "A quote mark opens this cell and does not close at its end. "+
					"Close it, and write a quote mark inside a quoted cell twice.")
			}
		}
		if err := g.add(line-inCells, record); err != nil {
			return nil, 0, s.Errorf("%v", err)
		}
		if bytes.Count(text[start:reader.InputOffset()], lineEnd) > 1 || reader.InputOffset() == int64(len(text)) {
			inCells += strings.Count(strings.Join(record, ""), "\n")
		}
	}
}

// parseUnquoted only has to split, which takes a quarter of encoding/csv's time on short cells.
func (s *Sheet) parseUnquoted(job *work.Job, g *grid, text string) error {
	var cells []string
	delimiter, start, row := byte(s.Delimiter), 0, 0
	for at := 0; at <= len(text); at++ {
		if at < len(text) && text[at] != delimiter && text[at] != '\n' {
			continue
		}
		cells, start = append(cells, text[start:at]), at+1
		if at == len(text) || text[at] == '\n' {
			row++
			job.Tick(row)
			if err := g.add(row, cells); err != nil {
				return s.Errorf("%v", err)
			}
			cells = cells[:0]
		}
	}
	return nil
}

// withInchMarks reads a row again that has a quote mark inside a cell, such as 12" ruler. It returns nil for
// an open quote: to be lenient there would swallow the rows below.
func withInchMarks(row []byte, delimiter rune, failure *csv.ParseError) []string {
	if !errors.Is(failure, csv.ErrBareQuote) {
		return nil
	}
	record, err := newReader(row, delimiter, true).Read()
	if err != nil || strings.HasSuffix(record[len(record)-1], "\n") {
		return nil
	}
	return record
}

// checkWidths finds rows whose cells may have slipped into other columns. The widths begin with the header's.
func (s *Sheet) checkWidths(widths []int32) error {
	if s.HeaderRow == NoHeader {
		return nil
	}
	named := 0
	for _, column := range s.Columns {
		if !column.Unnamed {
			named = column.Number
		}
	}
	short, firstShort := 0, 0
	for row, width := range widths[1:] {
		for _, column := range s.Columns[min(widths[0], width):width] {
			if text := column.Text(row); text != "" {
				return ErrorAt(s.Place(int(s.Rows[row]), column), "The row has %d cells, and the header in row %d has %d. "+
					"Put quotes around a cell that holds %q, or name the column.", width, s.HeaderRow, widths[0], string(s.Delimiter))
			}
		}
		if int(width) < named {
			if short++; short == 1 {
				firstShort = int(s.Rows[row])
			}
		}
	}
	if short > 0 {
		s.Note("%d row(s) have fewer cells than the header, and the last ones are read as empty. The first is row %d.", short, firstShort)
	}
	return nil
}
