package sheet

import (
	"slices"
	"strings"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

// headRows is how many rows are searched for the header.
const headRows = 100

// takeHeader names the columns, and removes the header and what is above it from the rows.
func (s *Sheet) takeHeader(options Options) error {
	if len(s.Rows) == 0 {
		return s.Errorf("The file is empty.")
	}
	at := -1
	switch options.HeaderRow {
	case NoHeader:
	case FindHeader:
		if at = s.rowWith(options.Expected); at < 0 {
			at, s.HeaderIsGuessed = s.firstFullRow(), true
		}
	default:
		if at = slices.Index(s.Rows, int32(options.HeaderRow)); at < 0 {
			return s.Errorf("--header-row is %d, and that row is empty.", options.HeaderRow)
		}
	}
	if at >= 0 {
		s.HeaderRow = int(s.Rows[at])
	}
	if at > 0 {
		s.Note("The header is row %d; the %d row(s) of text above it are skipped.", s.HeaderRow, at)
	}
	for _, column := range s.Columns {
		if at >= 0 {
			column.Name = strings.Join(strings.Fields(column.Text(at)), " ")
			column.Unnamed = column.Name == ""
		}
		if column.Name == "" {
			column.Name = letter(column.Number)
		}
		column.Codes = column.Codes[at+1:]
	}
	s.Rows = s.Rows[at+1:]
	return nil
}

// rowWith returns the first full row that holds all the names, or -1.
func (s *Sheet) rowWith(names []string) int {
	if len(names) == 0 {
		return -1
	}
	// Further down, a row with these words would be data.
	const fullTitles = 8
	full := s.firstFullRow()
	for row := full; row < min(len(s.Rows), full+fullTitles); row++ {
		if s.holds(row, names) {
			return row
		}
	}
	// A header with a gap above a full column.
	for row := range full {
		if s.filled(row) > 1 && s.holds(row, names) {
			return row
		}
	}
	return -1
}

func (s *Sheet) holds(row int, names []string) bool {
	keys := make([]string, len(s.Columns))
	for i, column := range s.Columns {
		keys[i] = NameKey(column.Text(row))
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(keys, NameKey(name)) })
}

func (s *Sheet) filled(row int) int {
	count := 0
	for _, column := range s.Columns {
		if column.Codes[row] != data.Missing {
			count++
		}
	}
	return count
}

// firstFullRow returns the first row with text above each well-filled column but the first, which
// programs leave unnamed. Titles, export details and group names have gaps.
func (s *Sheet) firstFullRow() int {
	sample := min(len(s.Rows), headRows)
	var dense []*Column
	for _, column := range s.Columns {
		gaps := 0
		for _, code := range column.Codes[:sample] {
			if code == data.Missing {
				gaps++
			}
		}
		if 2*gaps < sample {
			dense = append(dense, column)
		}
	}
	for row := range sample {
		if s.filled(row) > 1 && !slices.ContainsFunc(dense[min(1, len(dense)):], func(column *Column) bool { return column.Codes[row] == data.Missing }) {
			return row
		}
	}
	return 0
}

// tidy leaves only the table's data in the rows and columns.
func (s *Sheet) tidy(options Options) error {
	if len(s.Rows) == 0 {
		return ErrorAt(s.Place(s.HeaderRow, nil), "There are no rows below this header.")
	}
	s.Columns = slices.DeleteFunc(s.Columns, func(column *Column) bool { return (column.Unnamed || s.HeaderRow == NoHeader) && column.IsEmpty() })
	if options.KeepEmpty {
		if err := s.restoreEmptyRows(); err != nil {
			return err
		}
	}
	if err := s.dropRepeatedHeaders(options.HasKey); err != nil {
		return err
	}
	return s.refuseTotals()
}

// IsEmpty tells whether no cell has a value.
func (c *Column) IsEmpty() bool {
	return !slices.ContainsFunc(c.Codes, func(code int32) bool { return code != data.Missing })
}

func (s *Sheet) restoreEmptyRows() error {
	first := int32(s.HeaderRow + 1)
	rows := make([]int32, s.Rows[len(s.Rows)-1]-first+1)
	if len(rows)*len(s.Columns) > data.MostLabels {
		return s.Errorf("%v", tooManyCells())
	}
	for i := range rows {
		rows[i] = first + int32(i)
	}
	for _, column := range s.Columns {
		codes := slices.Repeat([]int32{data.Missing}, len(rows))
		for i, number := range s.Rows {
			codes[number-first] = column.Codes[i]
		}
		column.Codes = codes
	}
	s.Rows = rows
	return nil
}

// dropRepeatedHeaders removes what joining several exports leaves.
func (s *Sheet) dropRepeatedHeaders(hasKey bool) error {
	// Coders A and B may give the grades A and B, but not to an item that is called as its column is.
	if !hasKey || s.HeaderRow == NoHeader {
		return nil
	}
	last := s.Columns[len(s.Columns)-1]
	isName := make([]bool, last.Values.Len())
	for i := range isName {
		isName[i] = labels.Clean(last.Values.Texts.At(i)) == last.Name
	}
	var repeats []int
	for row, code := range last.Codes {
		if code != data.Missing && isName[code] && !slices.ContainsFunc(s.Columns, func(c *Column) bool { return !c.Unnamed && c.Text(row) != c.Name }) {
			repeats = append(repeats, row)
		}
	}
	if repeats == nil {
		return nil
	}
	s.Note("%d row(s) repeat the header and are skipped. The first is row %d.", len(repeats), s.Rows[repeats[0]])
	for _, column := range s.Columns {
		column.Codes = without(column.Codes, repeats)
	}
	if s.Rows = without(s.Rows, repeats); len(s.Rows) == 0 {
		return ErrorAt(s.Place(s.HeaderRow, nil), "There are no rows below this header.")
	}
	return nil
}

// without removes the cells at some sorted positions.
func without(cells []int32, positions []int) []int32 {
	kept := cells[:0]
	for row, cell := range cells {
		if len(positions) > 0 && positions[0] == row {
			positions = positions[1:]
		} else {
			kept = append(kept, cell)
		}
	}
	return kept
}

var summaryWords = []string{"total", "totals", "grandtotal", "sum", "mean", "average", "median", "sd"}

// refuseTotals stops at a last row of numbers under a word such as "Total": as an item, it would swamp the others.
func (s *Sheet) refuseTotals() error {
	row := len(s.Rows) - 1
	for i, column := range s.Columns {
		text := column.Text(row)
		if text == "" {
			continue
		}
		hasDigit := func(other *Column) bool { return strings.ContainsAny(other.Text(row), "0123456789") }
		if slices.Contains(summaryWords, NameKey(strings.TrimSuffix(text, ":"))) && slices.Index(column.Codes, column.Codes[row]) == row &&
			slices.ContainsFunc(s.Columns[i+1:], hasDigit) {
			return ErrorAt(s.Place(int(s.Rows[row]), column), "The last row is called %s, so it seems to sum up the others. Remove it or, if it is data, move it up.", fault.Quote(text))
		}
		break
	}
	return nil
}
