package wire

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
)

func (d *decoder) table(path string, value gjson.Result) (data.Table, error) {
	var table data.Table
	members := membersOf(value)
	switch shape := members.shape(); {
	case shape == "matrix":
		matrix, err := d.matrix(path, value)
		return matrix.Table(), err
	case shape == "table" && members.get("columns").IsObject():
		if err := d.value(within(path, "rows"), members.get("rows"), reflect.ValueOf(&table.RowNames).Elem()); err != nil {
			return table, err
		}
		members = membersOf(members.get("columns"))
	case shape != "" || !value.IsObject():
		return data.Table{}, mismatch(path, value, "a table of named columns")
	}
	table.Names, table.Columns = members.keys, make([]data.Source, len(members.keys))
	var unreadable []int
	rows := 0
	for i, name := range members.keys {
		d.job.Tick(i)
		source, err := d.source(within(path, name), members.values[i])
		if err != nil && membersOf(members.values[i]).shape() != "unsupported" {
			return table, err
		}
		if table.Columns[i] = source; err != nil {
			table.Columns[i], unreadable = failing{err: err}, append(unreadable, i)
		} else {
			rows = source.Len()
		}
	}
	// A column of a strange type is only a fault if the operation reads it.
	for _, i := range unreadable {
		column, _ := table.Columns[i].(failing)
		table.Columns[i] = failing{rows: max(1, rows), err: column.err}
	}
	return table, nil
}

func (d *decoder) matrix(path string, value gjson.Result) (data.Matrix, error) {
	var form struct {
		Shape       string   `json:"shape"`
		RowTitle    string   `json:"row_title"`
		ColumnTitle string   `json:"column_title"`
		Rows        []string `json:"rows"`
		Columns     []string `json:"columns"`
	}
	members := membersOf(value)
	at := slices.Index(members.keys, "values")
	if at < 0 {
		return data.Matrix{}, mismatch(path, value, "a matrix with named rows and columns")
	}
	values := members.values[at]
	members.keys, members.values = slices.Delete(members.keys, at, at+1), slices.Delete(members.values, at, at+1)
	if err := d.members(path, members, reflect.ValueOf(&form).Elem()); err != nil {
		return data.Matrix{}, err
	}
	matrix := data.Matrix{RowTitle: form.RowTitle, ColumnTitle: form.ColumnTitle, Rows: form.Rows, Columns: form.Columns}
	rows, byRow := []gjson.Result{values}, values.Get("0").IsArray()
	if byRow {
		rows = values.Array()
	}
	sound := len(form.Columns) > 0
	for _, row := range rows {
		var numbers []float64
		if err := d.value(path, row, reflect.ValueOf(&numbers).Elem()); err != nil {
			return data.Matrix{}, err
		}
		matrix.Values, sound = append(matrix.Values, numbers...), sound && (!byRow || len(numbers) == len(form.Columns))
	}
	if !sound || len(matrix.Values)%len(form.Columns) != 0 || form.Rows != nil && len(form.Rows) != matrix.Height() {
		return data.Matrix{}, fault.Setting("The %d value(s) of `%s` do not fit its %d row name(s) and %d column name(s).",
			len(matrix.Values), path, len(form.Rows), len(form.Columns))
	}
	return matrix, nil
}

// typedTable fills a result's table: a slice of rows, or a data.Columnar.
func (d *decoder) typedTable(path string, value gjson.Result, target reflect.Value) error {
	table, err := d.table(path, value)
	if err != nil {
		return err
	}
	rows, err := table.Rows(path)
	if err != nil {
		return err
	}
	rowType := target.Type()
	if target.Kind() == reflect.Slice {
		if err := data.CheckSize(rows); err != nil {
			return err
		}
		rowType = rowType.Elem()
		target.Set(reflect.MakeSlice(target.Type(), rows, rows))
	}
	for _, f := range fieldsOf(rowType) {
		at := slices.Index(table.Names, f.key)
		switch {
		case at < 0 && f.optional:
		case at < 0:
			err = fault.Setting("`%s` has lost its column %s; compute the result again.", path, fault.Quote(f.key))
		case target.Kind() == reflect.Struct:
			err = d.fill(within(path, f.key), table.Columns[at], target.FieldByIndex(f.index))
		default:
			cellType := rowType.FieldByIndex(f.index).Type
			cells := reflect.New(reflect.SliceOf(storedAs(cellType))).Elem()
			err = d.fill(within(path, f.key), table.Columns[at], cells)
			for row := 0; err == nil && row < rows; row++ {
				target.Index(row).FieldByIndex(f.index).Set(cells.Index(row).Convert(cellType))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// storedAs is the type of the column that holds a row's member.
func storedAs(member reflect.Type) reflect.Type {
	switch member.Kind() {
	case reflect.String:
		return reflect.TypeFor[string]()
	case reflect.Float64:
		return reflect.TypeFor[float64]()
	default:
		return reflect.TypeFor[int64]()
	}
}

// fill reads a column into a list of one type.
func (d *decoder) fill(path string, source data.Source, target reflect.Value) error {
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	if err := data.CheckSize(source.Len()); err != nil {
		return err
	}
	if buffer, ok := source.(*bufferColumn); ok && target.Type() == reflect.TypeFor[[]int32]() {
		if integers := buffer.plainInt32s(); integers != nil {
			target.Set(reflect.ValueOf(integers))
			return nil
		}
	}
	column, err := source.Read(d.job)
	if err != nil {
		return err
	}
	switch into := target.Addr().Interface().(type) {
	case *data.Column:
		*into = column
	case *[]string:
		*into = column.Strings()
	case *distinct.Texts:
		*into = distinct.Pack(column.Strings()...)
	case *[]float64:
		*into, err = numbersOf[float64](path, &column)
	case *[]int64:
		*into, err = numbersOf[int64](path, &column)
	case *[]int32:
		*into, err = numbersOf[int32](path, &column)
	}
	return err
}

func numbersOf[T float64 | int64 | int32](path string, column *data.Column) ([]T, error) {
	numbers := make([]T, column.Len())
	_, mayBeMissing := any(numbers).([]float64)
	for row := range numbers {
		value := column.At(row)
		if value.Kind == data.None {
			value.Number = math.NaN()
		} else if strings.TrimPrefix(value.Text, "-") == "Inf" {
			value, _ = data.ParseNumber(value.Text)
		}
		numbers[row] = T(value.Number)
		if value.Kind > data.Number || !mayBeMissing && float64(numbers[row]) != value.Number {
			return nil, fault.Setting("`%s` has %s in cell %d, where a number should be.", path, fault.Quote(value.String()), row+1)
		}
	}
	return numbers, nil
}
