package sheets

import (
	"slices"

	"hragree/engine/cells"
	"hragree/engine/fault"
)

// Fields settles what is compared: the named fields, else a sheet's own schema, else the shared columns.
func Fields(named cells.Schema, x, y *Sheet, by []string, remarks *fault.Remarks) (cells.Schema, error) {
	own := x.Fields
	if own == nil {
		own = y.Fields
	}
	fields := slices.Clone(named)
	if named == nil {
		noteOneSided(x, y, by, remarks)
		if fields = slices.Clone(own); own == nil {
			fields = sharedColumns(x, y, by)
			noteTakenForBookkeeping(x, y, by, remarks)
		}
		if fields == nil {
			return nil, fault.Setting("The tables share no column to compare: `x` has [%s], and `y` has [%s]. Name the columns alike.", fault.List(x.Table.Names), fault.List(y.Table.Names))
		}
	}
	for i, field := range fields {
		// A field that is only named keeps the type that its sheet's schema gives it.
		if at := slices.IndexFunc(own, func(f cells.Field) bool { return f.Name == field.Name }); field.Type == "" && at >= 0 {
			fields[i] = own[at]
		}
	}
	fields = slices.DeleteFunc(fields, func(field cells.Field) bool {
		isKey := slices.Contains(by, field.Name)
		if isKey {
			remarks.Note("%s matches the rows, so it is not compared.", fault.Quote(field.Name))
		}
		return isKey
	})
	return fields, fields.Check()
}

func isField(name string, by []string) bool {
	return !slices.Contains(by, name) && !slices.Contains(Bookkeeping, name)
}

func sharedColumns(x, y *Sheet, by []string) cells.Schema {
	var fields cells.Schema
	for at, name := range x.Table.Names {
		if name != "" && isField(name, by) && slices.Contains(y.Table.Names, name) && slices.Index(x.Table.Names, name) == at {
			fields = append(fields, cells.Field{Name: name})
		}
	}
	return fields
}

// noteTakenForBookkeeping names the columns that a review's own sheet may well have as fields.
func noteTakenForBookkeeping(x, y *Sheet, by []string, remarks *fault.Remarks) {
	inBoth := func(name string) bool {
		return slices.Contains(x.Table.Names, name) && slices.Contains(y.Table.Names, name)
	}
	skipped := slices.DeleteFunc([]string{"conflicts", "status", "error"}, func(name string) bool { return !inBoth(name) || slices.Contains(by, name) })
	if len(skipped) > 0 && !inBoth("n_filled") {
		remarks.Note("Columns with a bookkeeping name are not compared: %s. To compare one, name it in `fields`.", fault.List(skipped))
	}
}

func noteOneSided(x, y *Sheet, by []string, remarks *fault.Remarks) {
	for _, side := range []struct {
		name       string
		own, other []string
	}{{"x", x.Table.Names, y.Table.Names}, {"y", y.Table.Names, x.Table.Names}} {
		only := slices.DeleteFunc(slices.Clone(side.own), func(name string) bool { return !isField(name, by) || slices.Contains(side.other, name) })
		if len(only) > 0 {
			remarks.Note("Columns that only %s has are not compared: %s.", side.name, fault.List(only))
		}
	}
}
