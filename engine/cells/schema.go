// Package cells reads the cells of an extraction table as their field's type.
package cells

import (
	"slices"

	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/stat"
)

// Type is a field's type.
type Type string

// The types of field.
const (
	String  Type = "string"
	Integer Type = "integer"
	Number  Type = "number"
	Boolean Type = "boolean"
	Enum    Type = "enum"
)

// Numeric tells whether cells of the type are numbers.
func (t Type) Numeric() bool { return t == Integer || t == Number }

// Field is a column to compare. With no Type, its cells settle one.
type Field struct {
	Name        string
	Description string   `json:"description"`
	Type        Type     `json:"type"`
	Values      []string `json:"values"`
}

// Schema is fields in order.
type Schema []Field

// Check refuses a schema that cannot be used.
func (s Schema) Check() error {
	if len(s) == 0 {
		return fault.Setting("`fields` is empty; name at least one field.")
	}
	seen := map[string]bool{}
	for i, field := range s {
		switch {
		case field.Name == "":
			return fault.Setting("Field %d of `fields` has no name; name each field after its column.", i+1)
		case seen[field.Name]:
			return fault.Setting("`fields` has %s twice; give each field once.", fault.Quote(field.Name))
		}
		seen[field.Name] = true
		if err := field.check(); err != nil {
			return fault.Setting("Field %s: %v", fault.Quote(field.Name), err)
		}
	}
	return nil
}

func (f Field) check() error {
	if f.Type == "" {
		return nil
	}
	if _, err := fault.Choose("type", string(f.Type), string(String), string(Integer), string(Number), string(Boolean), string(Enum)); err != nil {
		return err
	}
	switch {
	case f.Type == Enum && len(f.Values) == 0:
		return fault.Setting("an enum needs `values`; list the answers that it allows.")
	case f.Type != Enum && len(f.Values) > 0:
		return fault.Setting("`values` is given, but `type` is %q. Set it to \"enum\", or leave `values` out.", f.Type)
	}
	seen := map[string]bool{"": true}
	for _, value := range f.Values {
		if value = labels.Clean(value); seen[value] {
			return fault.Setting("`values` has %s, which is blank or repeated; list each answer once.", fault.Quote(value))
		}
		seen[value] = true
	}
	return nil
}

// At returns the level of a typed field, which is declared or follows from the type, and the field as
// it is read there.
func (f Field) At(declared stat.Level) (Field, stat.Level, error) {
	switch {
	case declared == "" && f.Type.Numeric():
		return f, stat.Interval, nil
	case declared == "":
		return f, stat.Nominal, nil
	case declared == stat.Nominal || f.Type.Numeric():
	case declared == stat.Ordinal && f.Type == String:
		return f, "", fault.Setting("`levels` makes %s ordinal, but its values have no declared order. "+
			"Declare it in `fields` as an enum with its values in order, or as a number.", fault.Quote(f.Name))
	case declared == stat.Ordinal:
	case slices.Contains([]Type{Enum, Boolean}, f.Type):
		return f, "", fault.Setting("`levels` gives %s the %s level, but its type is %s. Use \"nominal\" or \"ordinal\".", fault.Quote(f.Name), declared, f.Type)
	default:
		f.Type = Number
	}
	return f, declared, nil
}
