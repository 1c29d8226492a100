package wire

import (
	"reflect"

	"github.com/tidwall/gjson"

	"hragree/engine"
	"hragree/engine/cells"
	"hragree/engine/fault"
	"hragree/engine/sheets"
	"hragree/engine/stat"
)

// sheet reads a table, or a gr_extract() result, whose other members are its maker's own affair.
func (d *decoder) sheet(path string, value gjson.Result) (sheet sheets.Sheet, err error) {
	members := membersOf(value)
	table := members.get("table")
	if !table.IsObject() || membersOf(table).shape() == "column" {
		sheet.Table, err = d.table(path, value)
		return sheet, err
	}
	if sheet.Table, err = d.table(path, table); err != nil {
		return sheet, err
	}
	if err := d.value(within(path, "fields"), members.get("fields"), reflect.ValueOf(&sheet.Fields).Elem()); err != nil {
		return sheet, err
	}
	sheet.Unknown = map[string][]string{}
	answers := membersOf(members.get("answers"))
	for i, document := range answers.keys {
		d.job.Tick(i)
		var unknown []string
		if err := d.value(within(path, "answers$"+document), answers.values[i].Get("notes.unknown"), reflect.ValueOf(&unknown).Elem()); err != nil {
			return sheet, err
		}
		if len(unknown) > 0 {
			sheet.Unknown[document] = unknown
		}
	}
	return sheet, nil
}

// schema reads a list of names, a schema or a protocol.
func (d *decoder) schema(path string, value gjson.Result) (cells.Schema, error) {
	schema, members := cells.Schema{}, membersOf(value)
	switch {
	case members.get("class").Str == "gr_protocol" && isNull(members.get("fields")):
		return nil, fault.Setting("`%s` is a protocol with no fields; give gr_protocol() a schema as `fields`.", path)
	case members.get("class").Str == "gr_protocol":
		return d.schema(path, members.get("fields"))
	case value.IsArray() || value.Type == gjson.String || members.shape() == "column":
		var names []string
		err := d.value(path, value, reflect.ValueOf(&names).Elem())
		for _, name := range names {
			schema = append(schema, cells.Field{Name: name})
		}
		return schema, err
	case !value.IsObject() || members.shape() == "unsupported" || members.shape() == "table" && members.get("columns").IsObject():
		return nil, mismatch(path, value, "column names, a gr_fields() schema or a gr_protocol()")
	}
	for i, name := range members.keys {
		field := cells.Field{Name: name, Type: cells.String}
		switch described := members.values[i]; {
		case described.Type == gjson.String:
			field.Description = described.Str
		case !described.IsObject() || membersOf(described).shape() != "":
			return nil, mismatch(within(path, name), described, "a gr_field(), or one string that describes a string field")
		default:
			if err := d.value(within(path, name), described, reflect.ValueOf(&field).Elem()); err != nil {
				return nil, err
			}
		}
		schema = append(schema, field)
	}
	return schema, nil
}

func (d *decoder) fieldLevels(path string, value gjson.Result) (engine.FieldLevels, error) {
	const wanted = "one level for every field, or levels named by field"
	if value.IsArray() && len(value.Array()) == 1 {
		value = value.Array()[0]
	}
	if value.Type == gjson.String {
		return engine.FieldLevels{"": stat.Level(value.Str)}, nil
	}
	members := membersOf(value)
	if !value.IsObject() || members.shape() == "column" || members.shape() == "unsupported" {
		return nil, mismatch(path, value, wanted)
	}
	levels := engine.FieldLevels{}
	for i, name := range members.keys {
		if _, twice := levels[name]; twice || name == "" || members.values[i].Type != gjson.String {
			return nil, mismatch(path, value, wanted+", each field once")
		}
		levels[name] = stat.Level(members.values[i].Str)
	}
	return levels, nil
}
