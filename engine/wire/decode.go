package wire

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hragree/engine"
	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/sheets"
	"hragree/engine/work"
)

// decoder fills typed requests. A path is how a message names the value at hand.
type decoder struct {
	job      *work.Job
	buffers  [][]byte
	inResult bool // users may add members to a result, and it still prints
}

func (d *decoder) request(text string, target reflect.Value) error {
	root, err := d.parse(text)
	if err != nil {
		return err
	}
	if !root.IsObject() {
		return fault.New(fault.BadRequest, "The request must be a JSON object whose keys are the arguments.")
	}
	return d.members("", membersOf(root), target)
}

// mismatch is the error for a value of the wrong kind.
func mismatch(path string, value gjson.Result, wanted string) error {
	found := fmt.Sprintf("%.60s", value.Raw)
	switch members := membersOf(value); {
	case value.Type == gjson.Null || members.shape() == "na":
		found = "missing"
	case members.shape() == "unsupported":
		found = "a value of type " + fault.Quote(members.get("type").String())
	case members.shape() == "column" && members.get("length").Exists():
		found = "a vector of length " + members.get("length").String()
	case members.shape() != "":
		found = "a " + members.shape()
	case len(found) < len(value.Raw):
		found += "..."
	}
	return fault.Setting("`%s` is %s; give %s.", path, found, wanted)
}

func within(path, key string) string {
	if path == "" {
		return key
	}
	return path + "$" + key
}

func isNull(value gjson.Result) bool {
	return value.Type == gjson.Null || value.IsObject() && len(value.Raw) < 24 && membersOf(value).shape() == "na"
}

func (d *decoder) members(path string, members object, target reflect.Value) error {
	fields := fieldsOf(target.Type())
	seen := make([]bool, len(fields))
	for i, key := range members.keys {
		at := slices.IndexFunc(fields, func(f field) bool { return f.key == key })
		switch {
		case at < 0 && d.inResult:
		case at < 0:
			keys := make([]string, len(fields))
			for j, f := range fields {
				keys[j] = f.key
			}
			return fault.Setting("There is no argument %s; the keys here are %s.", fault.Quote(within(path, key)), fault.List(keys))
		case seen[at]:
			return fault.New(fault.BadRequest, "`%s` is given twice.", within(path, key))
		default:
			seen[at] = true
			if err := d.value(within(path, key), members.values[i], target.FieldByIndex(fields[at].index)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *decoder) value(path string, value gjson.Result, target reflect.Value) (err error) {
	if kind := target.Kind(); isNull(value) && kind != reflect.Float64 && !target.CanInt() {
		if value.Type != gjson.Null && !d.inResult {
			return mismatch(path, value, "a value, or leave it out")
		}
		if kind != reflect.String { // a word that is null keeps its default
			target.SetZero()
		}
		return nil
	}
	switch into := target.Addr().Interface().(type) {
	case *engine.Input:
		*into, err = d.input(path, value)
	case *engine.Result:
		*into, err = d.result(path, value)
	case *sheets.Sheet:
		*into, err = d.sheet(path, value)
	case *cells.Schema:
		*into, err = d.schema(path, value)
	case *engine.FieldLevels:
		*into, err = d.fieldLevels(path, value)
	case *engine.Weights:
		if value.Type == gjson.String {
			into.Name = value.Str
		} else if into.Matrix = new(data.Table); value.IsObject() && membersOf(value).shape() != "column" {
			*into.Matrix, err = d.table(path, value)
		} else {
			err = mismatch(path, value, "the name of some weights, or a matrix with the labels as its row and column names")
		}
	case *data.Source:
		*into, err = d.source(path, value)
	case *data.Table:
		*into, err = d.table(path, value)
	case *data.Matrix:
		*into, err = d.matrix(path, value)
	case *data.Value:
		if *into, err = cell(value.Raw); err != nil || into.Kind == data.Set {
			return mismatch(path, value, "one label")
		}
	case *data.Column, *distinct.Texts, *[]string, *[]float64, *[]int64, *[]int32:
		if value.Type != gjson.JSON {
			value = gjson.Parse("[" + value.Raw + "]")
		}
		source, err := d.source(path, value)
		if err != nil {
			return err
		}
		return d.fill(path, source, target)
	default:
		return d.byKind(path, value, target)
	}
	return err
}

func (d *decoder) byKind(path string, value gjson.Result, target reflect.Value) error {
	switch kind := target.Kind(); {
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return d.value(path, value, target.Elem())
	case kind == reflect.Slice, kind == reflect.Struct && isColumnar(target.Type()):
		return d.typedTable(path, value, target)
	case kind == reflect.Struct && value.IsObject():
		return d.members(path, membersOf(value), target)
	case kind == reflect.Struct:
		return mismatch(path, value, "an object")
	case kind == reflect.String && value.Type == gjson.String:
		target.SetString(value.Str)
	case kind == reflect.String:
		return mismatch(path, value, "one string")
	case kind == reflect.Bool && value.IsBool():
		target.SetBool(value.Bool())
	case kind == reflect.Bool:
		return mismatch(path, value, "true or false")
	case target.CanInt() && value.Type == gjson.Number && value.Num == math.Trunc(value.Num) && math.Abs(value.Num) < data.ExactIntegers:
		target.SetInt(int64(value.Num))
	case target.CanInt():
		return mismatch(path, value, "one whole number")
	case isNull(value):
		target.SetFloat(math.NaN())
	case value.Type == gjson.Number || strings.TrimPrefix(value.Str, "-") == "Inf":
		target.SetFloat(value.Float())
	default:
		return mismatch(path, value, "one number")
	}
	return nil
}

// input tells apart the forms that ratings take.
func (d *decoder) input(path string, value gjson.Result) (input engine.Input, err error) {
	switch members := membersOf(value); {
	case value.IsArray() || members.shape() == "column":
		input.Column, err = d.source(path, value)
	case members.get("class").Type == gjson.String:
		input.Result, err = d.result(path, value)
	case members.get("layout").Type == gjson.String || members.shape() == "" && members.get("data").IsObject() && membersOf(members.get("data")).shape() != "column":
		input.Spec = &engine.RatingsRequest{}
		err = d.members(path, members, reflect.ValueOf(input.Spec).Elem())
	case !value.IsObject() || members.shape() == "unsupported":
		err = mismatch(path, value, "a vector of labels, a table with a column per coder, or a value of hr_ratings()")
	default:
		input.Table = &data.Table{}
		*input.Table, err = d.table(path, value)
	}
	return input, err
}

func (d *decoder) result(path string, value gjson.Result) (engine.Result, error) {
	members := membersOf(value)
	result := engine.NewResult(members.get("class").Str)
	if result == nil {
		return nil, mismatch(path, value, "a result of hragree")
	}
	if version := members.get("format_version").Int(); version < 1 || version > engine.FormatVersion {
		return nil, fault.Setting("`%s` has format version %d, and this hragree reads 1 to %d. Upgrade hragree, or compute the result again.", path, version, engine.FormatVersion)
	}
	lenient := *d
	lenient.inResult = true
	return result, lenient.members(path, members, reflect.ValueOf(result).Elem())
}
