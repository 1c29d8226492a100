package main

import (
	"cmp"
	"context"
	"slices"

	"hragree/cmd/hragree/internal/clean"
	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/work"
)

// ratingsFlags are the arguments of hr_ratings, and the reader's own for labels.
type ratingsFlags struct {
	engine.RatingsRequest
	categories []string
	coderFlags []string // what names each of Coder, where --coder does not
	keepCase   bool
}

// ratingsFile is a sheet on its way to being a request for ratings.
type ratingsFile struct {
	*sheet.Sheet
	request engine.RatingsRequest
	labels  clean.Labels

	item, label, count *sheet.Column
	coders             []*sheet.Column // those that --coder names
	rest               []*sheet.Column // those that no flag names
}

// labelUse is what an operation makes of the labels.
type labelUse struct {
	nominal    bool
	positive   string
	showsItems bool
}

func (c *call) readRatings(ctx context.Context, path string, use labelUse) (*ratingsFile, error) {
	flags := c.ratings
	layout, err := fault.Choose("layout", flags.Layout, "wide", "long", "table", "counts")
	if err != nil {
		return nil, err
	}
	expected := slices.DeleteFunc(append([]string{flags.Item, flags.Label, flags.Count}, flags.Coder...), func(name string) bool { return name == "" })
	s, err := c.readSheet(ctx, path, sheet.Options{Expected: expected, HasKey: flags.Item != ""})
	if err != nil {
		return nil, err
	}
	f := &ratingsFile{Sheet: s, request: flags.RatingsRequest, labels: clean.Labels{
		Sheet: s, Decimal: c.files.decimal(0), KeepCase: flags.keepCase, Categories: flags.categories,
		Positive: use.positive, Separator: flags.Sep, Nominal: use.nominal,
	}}
	if flags.categories != nil {
		f.request.Categories = data.TextColumn(flags.categories...)
	}
	if err := f.findRoles(flags.coderFlags); err != nil {
		return nil, err
	}
	headerIsStated := len(c.files.headerRows) > 0 || s.Format == sheet.JSON
	wide := func() error { return f.wide(headerIsStated) }
	if err := []func() error{wide, f.long, f.table, f.counts}[layout](); err != nil {
		return nil, err
	}
	if err := f.addItems(ctx, use.showsItems || c.output.disagreements != ""); err != nil {
		return nil, err
	}
	if c.labelColumns = f.coders; f.request.Layout == "long" {
		c.labelColumns = []*sheet.Column{f.label}
	}
	if f.count != nil {
		err = f.addCounts([]string{f.count.Name}, []*sheet.Column{f.count})
	}
	return f, err
}

func (f *ratingsFile) input() engine.Input { return engine.Input{Spec: &f.request} }

func (f *ratingsFile) add(name string, column data.Column) {
	table := &f.request.Data
	table.Names, table.Columns = append(table.Names, name), append(table.Columns, column)
}

// addItems leaves out ids that are not shown, once it is clear that the engine would find none twice.
func (f *ratingsFile) addItems(ctx context.Context, areShown bool) error {
	if f.item == nil || f.request.Layout == "table" {
		return nil
	}
	allDiffer, err := work.Run(ctx, func(job *work.Job) (bool, error) {
		return !areShown && f.request.Layout == "wide" && clean.AllDiffer(job, f.item), nil
	})
	if allDiffer {
		f.request.Item = ""
	} else {
		f.add(f.item.Name, clean.Keys(f.item))
	}
	return err
}

// findRoles finds the columns that the flags name, and respells the flags as the file does.
func (f *ratingsFile) findRoles(coderFlags []string) (err error) {
	f.rest = slices.Clone(f.Columns)
	take := func(flag string, name *string) *sheet.Column {
		if *name == "" || err != nil {
			return nil
		}
		var column *sheet.Column
		if column, err = f.Find(flag, *name); err != nil {
			return nil
		}
		if !slices.Contains(f.rest, column) {
			err = sheet.ErrorAt(f.Place(0, column), "%s names this column, which has a role already.", flag)
		}
		*name, f.rest = column.Name, slices.DeleteFunc(f.rest, func(other *sheet.Column) bool { return other == column })
		return column
	}
	r := &f.request
	f.item, f.label, f.count = take("--item", &r.Item), take("--label", &r.Label), take("--count", &r.Count)
	for i := range r.Coder {
		f.coders = append(f.coders, take(entryOr(coderFlags, i, "--coder"), &r.Coder[i]))
	}
	if err != nil || r.Layout == "long" || len(f.rest) == 0 || f.rest[0] != f.Columns[0] || !f.rest[0].Unnamed {
		return err
	}
	// R and pandas write the rows' names under an empty header.
	if first := f.rest[0]; f.item == nil {
		f.item, r.Item = first, first.Name
	} else if r.Coder == nil {
		f.Note("Column %s has no name, and is taken to number the rows.", first.Name)
	}
	f.rest = f.rest[1:]
	return nil
}

// refuseUnnamed stops at a column that would be counted, though nobody has said what it is.
func (f *ratingsFile) refuseUnnamed(columns []*sheet.Column) error {
	for _, column := range columns {
		if column.Unnamed {
			return sheet.ErrorAt(f.Place(f.HeaderRow, column), "The column has values and no name. Name or remove it or, if the header is another row, give --header-row.")
		}
	}
	return nil
}

// remarkNames lacks "note", which is a grade in French and German.
var remarkNames = []string{"notes", "comment", "comments", "remark", "remarks"}

func (f *ratingsFile) leaveOutRemarks(column *sheet.Column) bool {
	isRemarks := slices.Contains(remarkNames, sheet.NameKey(column.Name))
	if isRemarks {
		f.Note("The column %s is left out. If it is a coder's, list the coders with --coder.", fault.Quote(column.Name))
	}
	return isRemarks
}

func (f *ratingsFile) wide(headerIsStated bool) error {
	if f.label != nil {
		return f.Errorf("--label is for a file with a row per label. Give --layout long too.")
	}
	isListed := f.coders != nil
	if !isListed {
		f.coders = slices.DeleteFunc(slices.Clone(f.rest), f.leaveOutRemarks)
		if err := f.refuseUnnamed(f.coders); err != nil {
			return err
		}
	}
	cleaned, err := f.labels.Read(f.coders)
	if err != nil {
		return err
	}
	all := f.coders
	f.coders = nil
	var kept []data.Column
	for j, column := range all {
		if !isListed && cleaned[j].Values.Len() == 0 {
			f.Note("The column %s has no labels, and is left out.", fault.Quote(column.Name))
			continue
		}
		f.coders, kept = append(f.coders, column), append(kept, cleaned[j])
		f.add(column.Name, cleaned[j])
	}
	if len(kept) < 2 {
		return f.Errorf("Agreement needs two or more columns of labels, and there are %d. The columns are %s.", len(kept), fault.List(sheet.Names(f.Columns)))
	}
	shape := wideShape{file: f, columns: kept}
	if !headerIsStated {
		if err := cmp.Or(shape.checkHeader(), shape.checkFirstRows()); err != nil {
			return err
		}
	}
	if err := shape.checkLastRow(); err != nil || isListed {
		return err
	}
	return shape.checkCoders()
}

func (f *ratingsFile) long() error {
	if f.item == nil || f.label == nil || len(f.coders) > 1 {
		return f.Errorf("The long layout needs --item and --label, and takes one --coder. The columns are %s.", fault.List(sheet.Names(f.Columns)))
	}
	cleaned, err := f.labels.Read([]*sheet.Column{f.label})
	if err != nil {
		return err
	}
	if f.add(f.label.Name, cleaned[0]); f.coders == nil {
		return nil
	}
	coders, err := clean.Coders(f.Sheet, f.coders[0], f.labels.KeepCase)
	f.add(f.coders[0].Name, coders)
	return err
}

// table takes a first column of words as the rows' labels. The engine judges one of numbers.
func (f *ratingsFile) table() error {
	if f.item == nil && len(f.rest) > 1 && !clean.IsNumeric(f.rest[0]) {
		f.item, f.rest = f.rest[0], f.rest[1:]
	}
	f.request.Item = ""
	return f.addTallies(f.item)
}

func (f *ratingsFile) counts() error { return f.addTallies(nil) }

// addTallies adds the columns whose names are labels and whose cells are counts.
func (f *ratingsFile) addTallies(side *sheet.Column) error {
	if err := f.refuseUnnamed(f.rest); err != nil || len(f.rest) == 0 {
		return err
	}
	names, rowNames, err := f.labels.Names(f.rest, side)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for j, name := range names {
		if seen[name] && name != "" {
			return sheet.ErrorAt(f.Place(f.HeaderRow, f.rest[j]), "The header has the label %s twice. Give each label one column, under its name.", fault.Quote(name))
		}
		seen[name] = true
	}
	if side != nil {
		f.request.Data.RowNames = rowNames
	}
	return f.addCounts(names, f.rest)
}

func (f *ratingsFile) addCounts(names []string, columns []*sheet.Column) error {
	cleaned, err := clean.Counts(f.Sheet, columns, f.labels.Decimal)
	for j, column := range cleaned {
		f.add(names[j], column)
	}
	return err
}

// noteCoders says which columns were counted, since the report does not name them.
func (f *ratingsFile) noteCoders() {
	if f.request.Layout == "wide" && f.request.Coder == nil {
		f.Note("The coders are %s.", fault.List(sheet.Names(f.coders)))
	}
}
