package clean

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

// Labels reads the columns that share one scale.
type Labels struct {
	Sheet      *sheet.Sheet
	Decimal    Mark
	KeepCase   bool
	Categories []string
	Positive   string
	Separator  string
	Nominal    bool // numbers are names, so 1.1 and 1.10 could be two

	counts   bool
	words    *spellings
	notation notation
	gaps     map[string]int // cells, by the marker that they hold
	percent  bool           // some numbers end in %
	bare     bool           // some do not
	booleans bool           // every word is true or false
}

// kind is what one text of a column is.
type kind int8

const (
	gap kind = iota
	word
	number
	set
)

// entry is one text of a column.
type entry struct {
	numeral // whose text is that of any kind
	kind    kind
	percent bool
}

// Read cleans the columns together.
func (r *Labels) Read(columns []*sheet.Column) ([]data.Column, error) {
	r.words, r.notation = newSpellings(r.KeepCase, r.Categories), notation{sheet: r.Sheet, declared: r.Decimal, counts: r.counts}
	r.gaps = map[string]int{}
	entries := make([][]entry, len(columns))
	for j, column := range columns {
		var err error
		if entries[j], err = r.survey(column); err != nil {
			return nil, err
		}
	}
	r.settle()
	cleaned, spelled := make([]data.Column, len(columns)), map[float64]string{}
	for j, column := range columns {
		values := make([]data.Value, len(entries[j]))
		for i, entry := range entries[j] {
			var err error
			if values[i], err = r.value(entry, column, i, spelled); err != nil {
				return nil, err
			}
		}
		cleaned[j] = recoded(column, values)
	}
	return cleaned, nil
}

func (r *Labels) survey(column *sheet.Column) ([]entry, error) {
	texts, counts, err := textsOf(r.Sheet, column)
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(texts))
	for i, times := range counts {
		text := texts[i]
		if times == 0 {
			continue
		}
		if r.Sheet.Format == sheet.JSON && text[0] == '{' && gjson.Valid(text) {
			return nil, sheet.ErrorAt(r.Sheet.PlaceOf(column, i), "A label cannot be a JSON object. Give text, a number, true, false, null or an array.")
		}
		switch entries[i] = r.classify(text); entries[i].kind {
		case gap:
			r.gaps[text] += times
		case word:
			r.words.observe(text, times)
		case number:
			r.notation.observe(entries[i].numeral)
			r.percent, r.bare = r.percent || entries[i].percent, r.bare || !entries[i].percent
		case set:
			for _, member := range r.members(text) {
				r.words.observe(member, times)
			}
		}
	}
	return entries, nil
}

func (r *Labels) classify(text string) entry {
	switch {
	case labels.SpellsMissing(text) && !r.isNamed(text):
		return entry{}
	case r.Separator != "" || r.isArray(text):
		return entry{numeral: numeral{text: text}, kind: set}
	case !r.words.declared[text]:
		digits, percent := strings.CutSuffix(text, "%")
		if parsed, ok := parseNumeral(strings.TrimSpace(digits)); ok && (!percent || !r.Nominal && r.Categories == nil) {
			return entry{numeral: parsed, kind: number, percent: percent}
		}
	}
	return entry{numeral: numeral{text: text}, kind: word}
}

// isNamed tells whether the user has said that a text is a label.
func (r *Labels) isNamed(text string) bool {
	return r.words.isDeclared(text) || r.Positive != "" && r.words.key(text) == r.words.key(r.Positive)
}

func (r *Labels) isArray(text string) bool {
	return r.Sheet.Format == sheet.JSON && text[0] == '[' && gjson.Valid(text)
}

func (r *Labels) members(text string) []string {
	var members []string
	if r.isArray(text) {
		for _, member := range gjson.Parse(text).Array() {
			members = append(members, member.String())
		}
	} else {
		members = strings.Split(text, r.Separator)
	}
	for i, member := range members {
		members[i] = labels.Clean(member)
	}
	return slices.DeleteFunc(members, func(member string) bool { return member == "" })
}

func isDash(text string) bool { return text == "-" || text == "--" || text == "–" || text == "—" }

// settle decides what depends on all the columns.
func (r *Labels) settle() {
	// Among words a dash may be the opposite of "+". Among numbers it is a gap.
	if r.bare && !slices.ContainsFunc(r.words.seen, func(text string) bool { return !isDash(text) || r.isNamed(text) }) {
		maps.Copy(r.gaps, r.words.counts)
		r.words.seen = nil
	}
	if len(r.gaps) > 0 {
		cells := 0
		for _, count := range r.gaps {
			cells += count
		}
		r.Sheet.Note("%d cell(s) with %s are read as gaps. To keep one as a label, list the labels in --categories.", cells, fault.List(slices.Sorted(maps.Keys(r.gaps))))
	}
	r.words.settle(r.Sheet, "label")
	r.booleans = r.Categories == nil && r.Separator == "" && len(r.words.seen) > 0 && !slices.ContainsFunc(r.words.seen, func(text string) bool {
		_, ok := parseBool(r.words.of(text))
		return !ok || r.KeepCase && text != strings.ToUpper(text)
	})
}

func parseBool(text string) (data.Value, bool) {
	isTrue := strings.EqualFold(text, "true")
	return data.BoolValue(isTrue), isTrue || strings.EqualFold(text, "false")
}

// value cleans the i-th text of a column. Spelled holds the first spelling of each number.
func (r *Labels) value(e entry, column *sheet.Column, i int, spelled map[float64]string) (data.Value, error) {
	switch {
	case e.kind == gap || e.kind == word && r.gaps[e.text] > 0:
		return data.Value{}, nil
	case e.kind == word:
		return r.Label(e.text), nil
	case e.kind == set:
		value := data.Value{Kind: data.Set}
		for _, member := range r.members(e.text) {
			value.Members = append(value.Members, data.TextValue(r.words.of(member)))
		}
		return value, nil
	case e.percent && r.bare:
		return data.Value{}, sheet.ErrorAt(r.Sheet.PlaceOf(column, i), "%s is a percentage, and other labels are plain numbers. Write them all one way.", fault.Quote(e.text+"%"))
	}
	text, err := r.notation.plain(e.numeral, column, i)
	value, ok := data.ParseNumber(text)
	if err != nil || !ok || r.words.declared[text] {
		return data.TextValue(text), err
	}
	if r.Nominal && r.Categories == nil && !strings.ContainsAny(text, "eE+") {
		key := labels.Key(data.TextValue(text))
		if earlier, seen := spelled[value.Number]; seen && earlier != key && value.Text == "" && value.Number != 0 {
			return value, sheet.ErrorAt(r.Sheet.PlaceOf(column, i), "%s and %s are one number, but may be two codes. "+
				"List the labels in --categories: both of these if they differ, and one if they do not.", fault.Quote(text), fault.Quote(earlier))
		}
		spelled[value.Number] = key
	}
	return value, nil
}

// Label gives a word, such as a flag's, the spelling that it has in the cleaned columns.
func (r *Labels) Label(text string) data.Value {
	if text = r.words.of(labels.Clean(text)); text == "" {
		return data.Value{}
	}
	if value, ok := parseBool(text); ok && r.booleans {
		return value
	}
	return data.TextValue(text)
}

// Names cleans the labels along the sides of a table of counts or weights. Like any label, they may be gaps.
func (r *Labels) Names(header []*sheet.Column, side *sheet.Column) ([]string, data.Column, error) {
	columns := []*sheet.Column{{Column: data.TextColumn(sheet.Names(header)...), Number: header[0].Number}}
	if side != nil {
		columns = append(columns, side)
	}
	cleaned, err := r.Read(columns)
	if err != nil {
		return nil, data.Column{}, err
	}
	return cleaned[0].Strings(), cleaned[len(cleaned)-1], nil
}

// IsValue tells whether a text is a number or a marker of a gap, which a name seldom is.
func IsValue(text string) bool {
	_, isNumber := parseNumeral(text)
	return isNumber || labels.SpellsMissing(text)
}
