package main

import (
	"slices"

	"hragree/cmd/hragree/internal/clean"
	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine/data"
	"hragree/engine/fault"
)

// wideShape finds rows and columns of a wide file that would pass for ratings, and are something else.
type wideShape struct {
	file    *ratingsFile
	columns []data.Column // the coders', cleaned
}

// words returns the labels in a cell that are not numbers.
func words(cell data.Value) []string {
	if cell.Kind == data.Text {
		return []string{cell.Text}
	}
	var members []string
	for _, member := range cell.Members {
		members = append(members, member.Text)
	}
	return members
}

// users maps each word to the columns that have it.
func (w wideShape) users() map[string][]int {
	users := map[string][]int{}
	for j, column := range w.columns {
		for _, value := range column.Values.Mixed {
			for _, word := range words(value) {
				if !slices.Contains(users[word], j) {
					users[word] = append(users[word], j)
				}
			}
		}
	}
	return users
}

// checkHeader refuses a header that reads as ratings: the file would lose an item, and perhaps its titles.
func (w wideShape) checkHeader() error {
	f := w.file
	if !f.HeaderIsGuessed && (f.item == nil || !clean.IsValue(f.item.Name)) { // --item 1 may be meant as a position
		return nil
	}
	users, likeLabels := w.users(), 0
	for _, column := range f.coders {
		label := f.labels.Label(column.Name)
		if clean.IsValue(column.Name) || users[label.Text] != nil || label.Kind == data.Bool {
			likeLabels++
		}
	}
	if 2*likeLabels < len(f.coders) {
		return nil
	}
	return sheet.ErrorAt(f.Place(f.HeaderRow, nil), "This row (%s) looks like ratings, not the coders' names. "+
		"If the file has no header, give --header-row 0. If this is the header, give --header-row %d.", fault.List(sheet.Names(f.coders)), f.HeaderRow)
}

// checkFirstRows refuses a row of units or a second header, which stands first or below an empty row near the top.
func (w wideShape) checkFirstRows() error {
	const topRows = 10
	f := w.file
	for row := range min(topRows, len(f.Rows)) {
		if (row == 0 || f.Rows[row] > f.Rows[row-1]+1) && f.request.Categories == nil && w.isStray(row) {
			return sheet.ErrorAt(f.Place(int(f.Rows[row]), nil), "This row has words that no other row has, like a second header or a row of units. "+
				"Remove it, or say which row is the header with --header-row (row %d was taken).", f.HeaderRow)
		}
	}
	return nil
}

// isStray tells whether a row has only words of its own, where the other rows have numbers or a few labels.
func (w wideShape) isStray(row int) bool {
	var own []string
	for _, column := range w.columns {
		switch cell := column.At(row); cell.Kind {
		case data.None:
		case data.Text:
			own = append(own, cell.Text)
		default:
			return false
		}
	}
	if item := w.file.item; len(own) == 0 || len(own) == 1 && (item == nil || item.Codes[row] != data.Missing) {
		return false
	}
	others := map[string]bool{}
	for _, column := range w.columns {
		for at := range column.Codes {
			if cell := column.At(at); at != row && cell.Kind == data.Text {
				if others[cell.Text] = true; slices.Contains(own, cell.Text) {
					return false
				}
			}
		}
	}
	// Coders who agree on a rare word have given a rating.
	agree := len(slices.Compact(own)) < len(own)
	return len(others) == 0 && len(w.file.Rows) > 1 || !agree && 5*len(others) < len(w.file.Rows) && len(others) > 0
}

// checkLastRow refuses numbers with no item below items that all have one, as column totals stand.
func (w wideShape) checkLastRow() error {
	f, last := w.file, len(w.file.Rows)-1
	if f.item == nil || last == 0 || slices.Index(f.item.Codes, data.Missing) != last {
		return nil
	}
	return sheet.ErrorAt(f.Place(int(f.Rows[last]), f.item), "The last row alone has no item, like a row of totals. Remove it, or fill in its item.")
}

// checkCoders refuses a column of comments, dates or texts, which shares no label with the others.
func (w wideShape) checkCoders() error {
	const crowd, fewLabels = 20, 5
	// Two raters share no label if one is constant and the other never agrees.
	isConstant := func(column data.Column) bool { return column.Values.Len() < 2 }
	if len(w.columns) == 2 && slices.ContainsFunc(w.columns, isConstant) || w.file.request.Categories != nil {
		return nil
	}
	users, withNumbers := w.users(), 0
	hasNumber := func(values data.Values) bool {
		return len(values.Numbers) > 0 || slices.ContainsFunc(values.Mixed, func(v data.Value) bool { return v.Kind == data.Number || v.Kind == data.Bool })
	}
	for _, column := range w.columns {
		if hasNumber(column.Values) {
			withNumbers++
		}
	}
	isShared := func(value data.Value) bool {
		return slices.ContainsFunc(words(value), func(word string) bool { return len(users[word]) > 1 })
	}
	for j, column := range w.columns {
		if withNumbers > 1 && hasNumber(column.Values) || slices.ContainsFunc(column.Values.Mixed, isShared) {
			continue
		}
		given := 0
		for _, code := range column.Codes {
			if code != data.Missing {
				given++
			}
		}
		if len(w.columns) <= crowd || given >= fewLabels { // one of a crowd may have given only a rare label
			return sheet.ErrorAt(w.file.Place(0, w.file.coders[j]), "The column shares no label with any other, so it does not look like a coder's. "+
				"If it names the items, give it as --item. If each row is one label, give --layout long. If it counts equal rows, give it as --count. Otherwise list the coders' columns with --coder.")
		}
	}
	return nil
}
