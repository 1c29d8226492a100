package clean

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

var (
	// A cell with one run of digits, such as "12,5 mg": what is before it, the run, and what is after.
	oneRun = lazily(`^(\D*?)([-+]?\d(?:[\d.,]*\d)?)(\D*)$`)
	// An accountant's negative number, or a standard error.
	bracketed = lazily(`^\(\s*[\d.,]+\s*\)$`)
)

// Side is one sheet of an extraction.
type Side struct {
	sheet    *sheet.Sheet
	notation notation
}

// NewSide learns a sheet's decimal mark from the cells that are just a number.
func NewSide(s *sheet.Sheet, columns []*sheet.Column, decimal Mark) *Side {
	side := &Side{sheet: s, notation: notation{sheet: s, declared: decimal, isOneOfTwo: true}}
	for _, column := range columns {
		for i, used := range column.Used() {
			if parsed, ok := parseNumeral(labels.Clean(column.Values.Texts.At(i))); used && ok {
				side.notation.observe(parsed)
			}
		}
	}
	return side
}

// fieldColumn is one side of a field.
type fieldColumn struct {
	*Side
	*sheet.Column
	texts                     []string // empty for a gap
	numbers, booleans, silent int      // how many texts are of each sort; a silent one says "not reported"
	others                    int
}

// Field cleans one field in both sheets. The engine reads the cells; what is left to do here is what a file
// reader does: NA, the decimal mark, and the type of a column. Measured says that the level needs numbers.
func Field(field cells.Field, measured bool, sides [2]*Side, columns [2]*sheet.Column) (cleaned [2]data.Column, err error) {
	var both [2]fieldColumn
	for i := range both {
		both[i] = fieldColumn{Side: sides[i], Column: columns[i]}
		if err := both[i].survey(field); err != nil {
			return cleaned, err
		}
	}
	x, y := &both[0], &both[1]
	untyped := field.Type == ""
	numeric := field.Type.Numeric() || measured || untyped && (x.isNumeric() || y.isNumeric() || x.others+y.others+x.booleans+y.booleans == 0)
	// A few cells such as "< .05" make a field with no type a string, in which 0,5 must still equal 0.5.
	mostlyNumbers := x.numbers+y.numbers > x.others+y.others
	for i := range both {
		c, other := &both[i], &both[1-i]
		values := make([]data.Value, len(c.texts))
		for at, text := range c.texts {
			if text == "" {
				continue
			}
			if _, isNumber := parseNumeral(text); numeric || mostlyNumbers && isNumber {
				if text, err = c.withPoint(text, at); err != nil {
					return cleaned, err
				}
			}
			values[at] = data.TextValue(text)
			// Text shows the digits as written. It gives way only where the engine would not see the column's type.
			if parsed, ok := data.ParseNumber(text); ok && untyped && c.isNumeric() && other.others+other.booleans > 0 {
				values[at] = parsed
			} else if truth, ok := parseBool(text); ok && untyped && c.numbers+c.silent+c.others == 0 {
				values[at] = truth
			}
		}
		cleaned[i] = recoded(c.Column, values)
	}
	return cleaned, nil
}

func (c *fieldColumn) isNumeric() bool { return c.numbers > 0 && c.booleans+c.silent+c.others == 0 }

func (c *fieldColumn) survey(field cells.Field) (err error) {
	if c.texts, _, err = textsOf(c.sheet, c.Column); err != nil {
		return err
	}
	naIsValue := slices.ContainsFunc(field.Values, func(value string) bool { return strings.EqualFold(labels.Clean(value), "NA") })
	reader := cells.NewReader(cells.Field{Type: cells.Number})
	for i, text := range c.texts {
		if !labels.IsASCII(text) && labels.IsASCII(strings.Join(field.Values, "")) {
			if narrow := width.Fold.String(text); labels.IsASCII(narrow) { // typed with an East Asian input method
				text, c.texts[i] = narrow, narrow
			}
		}
		if text == "NA" && !naIsValue {
			c.texts[i] = "" // as R writes an empty cell, which is unknown in an incomplete row
		}
		if c.texts[i] == "" || field.Type != "" {
			continue
		}
		if parsed, ok := parseNumeral(text); ok && !cells.HasLeadingZero(parsed.text) {
			c.numbers++
		} else if _, ok := parseBool(text); ok {
			c.booleans++
		} else if state, _ := reader.Read(data.TextValue(text)); state == cells.NotReported {
			c.silent++
		} else {
			c.others++
		}
	}
	return nil
}

// withPoint respells the number in a cell, since the engine knows nothing of the sheet's decimal mark.
func (c *fieldColumn) withPoint(text string, at int) (string, error) {
	if parsed, ok := parseNumeral(text); ok {
		return c.notation.plain(parsed, c.Column, at)
	}
	if bracketed().MatchString(text) {
		return "", sheet.ErrorAt(c.sheet.PlaceOf(c.Column, at), "%s may be a negative number. Write it with a minus sign, or without the brackets.", fault.Quote(text))
	}
	parts := oneRun().FindStringSubmatch(text)
	if parts == nil || strings.HasPrefix(parts[2], "0,") { // the engine reads that one
		return text, nil
	}
	parsed, ok := parseNumeral(parts[2])
	if !ok {
		return text, nil
	}
	plain, err := c.notation.plain(parsed, c.Column, at)
	return parts[1] + plain + parts[3], err
}
