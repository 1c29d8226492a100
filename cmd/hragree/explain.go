package main

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

// explain words an error of the engine for someone who has files and flags, not tables and arguments.
func (c *call) explain(err error) string {
	var known *fault.Error
	if !errors.As(err, &known) {
		return err.Error()
	}
	if len(c.sheets) == 0 {
		return inFlagTerms(known.Message)
	}
	s, isPlaced := c.sheets[0], len(c.sheets) == 1
	known.Reword(func(argument any) any {
		if table, ok := argument.(fault.Table); ok {
			s, isPlaced = c.sheets[slices.Index(sideNames, string(table))], true
		}
		return argument
	})
	var row int
	var column *sheet.Column
	message := inFlagTerms(known.Reword(func(argument any) any {
		switch fact := argument.(type) {
		case fault.Row:
			if fact >= 1 && int(fact) <= len(s.Rows) {
				row = int(s.Rows[fact-1])
				return row
			}
		case fault.Column:
			if found := s.Lookup(string(fact)); found != nil {
				column = found[0]
			}
		case fault.Label:
			row, column = c.findLabel(string(fact))
		case fault.Labels:
			row, column = c.findLabel(fact[0])
		}
		return argument
	}))
	switch {
	case isPlaced && (row > 0 || column != nil):
		return s.Place(row, column) + ": " + message
	case strings.HasPrefix(message, "--"): // about a flag alone
		return message
	case isPlaced:
		return s.File + ": " + message
	}
	return c.sheets[0].File + " (x) and " + c.sheets[1].File + " (y): " + message
}

// findLabel returns the first cell of the ratings that holds a label.
func (c *call) findLabel(label string) (row int, column *sheet.Column) {
	for _, candidate := range c.labelColumns {
		holds := make([]bool, candidate.Values.Len())
		for i := range holds {
			text := labels.Clean(candidate.Values.Texts.At(i))
			number, isNumber := data.ParseNumber(strings.Replace(text, ",", ".", 1))
			holds[i] = strings.EqualFold(text, label) || isNumber && number.String() == label
		}
		at := slices.IndexFunc(candidate.Codes, func(code int32) bool { return code != data.Missing && holds[code] })
		if at >= 0 && (row == 0 || int(c.sheets[0].Rows[at]) < row) {
			row, column = int(c.sheets[0].Rows[at]), candidate
		}
	}
	return row, column
}

// hostPhrases are the engine's advice to R and Python, each followed by the same advice to a shell.
var hostPhrases = []string{
	labels.HowToOrder, "List them in order with --categories, such as --categories low,medium,high.",
	"Give the rater as `x` and the reference as `y`", "Name the rater and then the reference with --coder",
	"Read it with hr_ratings() and the \"long\" layout", "Give --layout long, with --item, --coder and --label",
	"set `by` to NULL to pair rows by position", "give --by-position",
	"With `by` NULL", "With --by-position",
	"Declare it in `fields`", "Declare it in --schema",
	"; in R, read the file with check.names = FALSE", "",
	"repeats = ", "--repeats ",
	"Count equal rows first, and give the counts to hr_ratings()", "Count equal rows first, and give the counts",
	" in hr_ratings()", "",
	"use hr_agreement()", "use hragree agreement",
	"hr_icc()", "An ICC",
}

// inFlagTerms turns the names of arguments into flags, and leaves the user's quoted text as it is.
func inFlagTerms(message string) string {
	alternatives := []string{`"(?:[^"\\]|\\.)*"`}
	for i := 0; i < len(hostPhrases); i += 2 {
		alternatives = append(alternatives, regexp.QuoteMeta(hostPhrases[i]))
	}
	pattern := regexp.MustCompile(strings.Join(append(alternatives, "`\\w+`"), "|"))
	message = pattern.ReplaceAllStringFunc(message, func(found string) string {
		if at := slices.Index(hostPhrases, found); at >= 0 {
			return hostPhrases[at+1]
		}
		switch name := strings.Trim(found, "`"); {
		case found[0] == '"':
			return found
		case name == "data" || name == "ratings" || name == "coders":
			return "the file"
		case slices.Contains(sideNames, name):
			return name
		default:
			return "--" + name
		}
	})
	if rest, ok := strings.CutPrefix(message, "the "); ok {
		return "The " + rest
	}
	return message
}
