package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hragree/cmd/hragree/internal/clean"
	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine"
	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/sheets"
	"hragree/engine/stat"
)

var sideNames = []string{"x", "y"}

// extractionFlags are the arguments of gr_extract_agreement that say what to compare.
type extractionFlags struct {
	by, fields, levels []string
	schema             string
	byPosition         bool
}

// extract compares two sheets.
func (c *call) extract(ctx context.Context, paths []string, resampling engine.Resampling, withPairs bool) (*engine.ExtractResult, error) {
	request := engine.ExtractRequest{Resampling: resampling, WithPairs: withPairs}
	if !c.fields.byPosition {
		request.By = c.fields.by
	}
	var err error
	if request.Fields, err = c.readFields(ctx); err != nil {
		return nil, err
	}
	if request.Levels, err = parseLevels(c.fields.levels); err != nil {
		return nil, err
	}
	options := sheet.Options{Expected: request.By, HasKey: request.By != nil, KeepEmpty: request.By == nil}
	for _, path := range paths {
		if _, err := c.readSheet(ctx, path, options); err != nil {
			return nil, err
		}
	}
	pair := sheetPair{sheets: [2]*sheet.Sheet(c.sheets), request: &request}
	if err := pair.alignNames(); err != nil {
		return nil, err
	}
	if err := pair.fill(&c.files); err != nil {
		return nil, err
	}
	return engine.ExtractAgreement(ctx, request)
}

// readFields returns the schema's fields, or those that --fields names, with the types that the schema gives them.
func (c *call) readFields(ctx context.Context) (cells.Schema, error) {
	var schema, named cells.Schema
	if path := c.fields.schema; path != "" {
		if err := c.readArgument(ctx, path, "schema", &schema); err != nil {
			return nil, err
		}
		if err := schema.Check(); err != nil {
			return nil, sheet.ErrorAt(displayName(path), "%v", err)
		}
	}
	for _, name := range c.fields.fields {
		field := cells.Field{Name: strings.TrimSpace(name)}
		if at := slices.IndexFunc(schema, func(f cells.Field) bool { return sheet.NameKey(f.Name) == sheet.NameKey(name) }); at >= 0 {
			field = schema[at]
		}
		named = append(named, field)
	}
	if named != nil {
		return named, nil
	}
	return schema, nil
}

// parseLevels reads FIELD=LEVEL, and a bare LEVEL for the other fields.
func parseLevels(given []string) (engine.FieldLevels, error) {
	levels := engine.FieldLevels{}
	for _, entry := range given {
		at := strings.LastIndex(entry, "=")
		field, level := strings.TrimSpace(entry[:max(0, at)]), stat.Level(strings.TrimSpace(entry[at+1:]))
		if _, twice := levels[field]; twice {
			return nil, fault.Setting("`levels` has %s, after another level for the same field(s). Give each field one.", fault.Quote(entry))
		}
		if err := level.Check("levels"); err != nil {
			return nil, err
		}
		levels[field] = level
	}
	return levels, nil
}

// sheetPair is two sheets on their way into a request.
type sheetPair struct {
	sheets  [2]*sheet.Sheet
	request *engine.ExtractRequest
}

// alignNames gives a column one name in both sheets: as the flags or the schema spell it, or else as x does.
func (p sheetPair) alignNames() error {
	for _, s := range p.sheets {
		for _, name := range p.request.By {
			column, err := s.Find("--by", name)
			if err != nil {
				return fmt.Errorf("%w (Rows with no key pair with --by-position.)", err)
			}
			column.Name, column.Unnamed = name, false
		}
		for _, field := range p.request.Fields {
			column, err := s.Find("The list of fields", field.Name)
			if err != nil {
				return err
			}
			column.Name, column.Unnamed = field.Name, false
		}
	}
	names := sheets.Bookkeeping
	if p.request.Fields == nil {
		names = slices.Concat(names, sheet.Names(p.sheets[0].Columns))
	}
	p.rename(p.unclaimed(names))
	for _, name := range slices.Sorted(maps.Keys(p.request.Levels)) {
		if found := p.sheets[0].Lookup(name); name != "" && len(found) == 1 && found[0].Name != name {
			p.request.Levels[found[0].Name] = p.request.Levels[name]
			delete(p.request.Levels, name)
		}
	}
	return nil
}

// unclaimed leaves out the names that are another spelling of a key's or a field's.
func (p sheetPair) unclaimed(names []string) []string {
	seen := map[string]bool{}
	for _, name := range p.request.By {
		seen[sheet.NameKey(name)] = true
	}
	for _, field := range p.request.Fields {
		seen[sheet.NameKey(field.Name)] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		isSeen := seen[sheet.NameKey(name)]
		seen[sheet.NameKey(name)] = true
		return isSeen
	})
}

// rename respells the columns that one of the names alone can mean.
func (p sheetPair) rename(names []string) {
	for _, name := range names {
		for side, s := range p.sheets {
			found := s.Lookup(name)
			if len(found) != 1 || found[0].Unnamed || found[0].Name == name {
				continue
			}
			if twins := p.sheets[1-side].Lookup(found[0].Name); len(twins) == 0 || twins[0].Name != found[0].Name || slices.Contains(sheets.Bookkeeping, name) {
				s.Note("The column %s is read as %s.", fault.Quote(found[0].Name), fault.Quote(name))
				found[0].Name = name
			}
		}
	}
}

// fill cleans the fields that the engine will compare. The other columns go as they are.
func (p sheetPair) fill(flags *fileFlags) error {
	tables := [2]*data.Table{&p.request.X.Table, &p.request.Y.Table}
	for side, s := range p.sheets {
		for _, column := range s.Columns {
			if !column.Unnamed {
				tables[side].Names, tables[side].Columns = append(tables[side].Names, column.Name), append(tables[side].Columns, column.Column)
			} else if p.request.Fields == nil {
				s.Note("Column %s has no name, and is not compared.", column.Name)
			}
		}
	}
	fields, err := sheets.Fields(p.request.Fields, &p.request.X, &p.request.Y, p.request.By, &fault.Remarks{})
	if err != nil {
		return err
	}
	columns := make([][2]*sheet.Column, len(fields))
	var sides [2]*clean.Side
	for side, s := range p.sheets {
		var mayBeNumbers []*sheet.Column
		for i, field := range fields {
			if columns[i][side], err = s.Find("The list of fields", field.Name); err != nil {
				return err
			}
			if field.Type == "" || field.Type.Numeric() {
				mayBeNumbers = append(mayBeNumbers, columns[i][side])
			}
		}
		sides[side] = clean.NewSide(s, mayBeNumbers, flags.decimal(side))
	}
	for i, field := range fields {
		level := cmp.Or(p.request.Levels[field.Name], p.request.Levels[""])
		cleaned, err := clean.Field(field, level == stat.Interval || level == stat.Ratio, sides, columns[i])
		if err != nil {
			return err
		}
		for side, table := range tables {
			table.Columns[slices.Index(table.Names, field.Name)] = cleaned[side]
		}
	}
	return nil
}
