package wire

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/goccy/go-json"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/work"
)

// encoder writes a result. Empty text and NaN are missing.
type encoder struct {
	job     *work.Job
	tagged  bool // write tagged forms, with the columns in buffers
	out     []byte
	buffers [][]byte
	written map[*int64][]byte // long lists of texts, so that columns with one dictionary share its buffers
}

const worthSharing = 1000

func (e *encoder) raw(text string) { e.out = append(e.out, text...) }

func (e *encoder) integer(number int64) { e.out = strconv.AppendInt(e.out, number, 10) }

func appendText(out []byte, text string) []byte {
	if text == "" {
		return append(out, "null"...)
	}
	quoted, _ := json.MarshalWithOption(text, json.DisableHTMLEscape()) // a string always encodes
	return append(out, quoted...)
}

func appendNumber(out []byte, number float64) []byte {
	switch {
	case math.IsNaN(number):
		return append(out, "null"...)
	case math.IsInf(number, 0):
		return appendText(out, data.NumberValue(number).String())
	}
	return data.AppendNumber(out, number)
}

// key starts a member of an object.
func (e *encoder) key(key string) {
	if e.out[len(e.out)-1] != '{' {
		e.raw(",")
	}
	e.out = append(append(append(e.out, '"'), key...), '"', ':')
}

func (e *encoder) array(count int, element func(i int)) {
	e.raw("[")
	for i := range count {
		if e.job.Tick(i); i > 0 {
			e.raw(",")
		}
		element(i)
	}
	e.raw("]")
}

func (e *encoder) value(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Pointer && !value.IsNil():
		e.value(value.Elem())
	case kind == reflect.Pointer:
		e.raw("null")
	case kind == reflect.String:
		e.out = appendText(e.out, value.String())
	case kind == reflect.Bool:
		e.out = strconv.AppendBool(e.out, value.Bool())
	case value.CanInt():
		e.integer(value.Int())
	case kind == reflect.Float64:
		e.scalar(value.Float())
	default:
		e.compound(value)
	}
}

func (e *encoder) scalar(number float64) {
	start := len(e.out)
	if e.tagged && math.IsNaN(number) {
		e.raw(`{"shape":"na"}`)
	} else if e.out = appendNumber(e.out, number); e.tagged && !bytes.ContainsAny(e.out[start:], `.e"`) {
		e.raw(".0") // so that hosts do not take it for an integer
	}
}

func (e *encoder) compound(value reflect.Value) {
	switch v := value.Interface().(type) {
	case data.Matrix:
		e.matrix(&v)
	case data.Column:
		e.column(&v)
	case distinct.Texts:
		e.texts(&v)
	case []string:
		texts := distinct.Pack(v...)
		e.texts(&texts)
	case []float64:
		numbers(e, "f64", v)
	case []int64:
		numbers(e, "i64", v)
	case []int32:
		numbers(e, "i32", v)
	default:
		switch {
		case value.Kind() == reflect.Slice && value.IsNil():
			e.raw("null")
		case value.Kind() == reflect.Slice || isColumnar(value.Type()):
			e.table(value)
		default:
			e.raw("{")
			for _, f := range fieldsOf(value.Type()) {
				e.key(f.key)
				e.value(value.FieldByIndex(f.index))
			}
			e.raw("}")
		}
	}
}

// withheld describes a table whose cells were not asked for.
func (e *encoder) withheld(table reflect.Type, rows int) {
	fields := fieldsOf(table)
	e.raw(`{"shape":"withheld"`)
	e.key("length")
	e.integer(int64(rows))
	e.key("names")
	e.array(len(fields), func(i int) { e.out = appendText(e.out, fields[i].key) })
	e.raw("}")
}

func (e *encoder) table(table reflect.Value) {
	if table.Kind() == reflect.Struct {
		if about, _ := reflect.TypeAssert[data.Columnar](table.Field(0)); about.Withheld {
			e.withheld(table.Type(), about.Rows)
			return
		}
	}
	if e.tagged {
		e.raw(`{"shape":"table","columns":`)
		defer e.raw("}")
	}
	e.raw("{")
	defer e.raw("}")
	if table.Kind() == reflect.Struct {
		for _, f := range fieldsOf(table.Type()) {
			if column := table.FieldByIndex(f.index); !f.optional || !column.IsZero() {
				e.key(f.key)
				e.value(column)
			}
		}
		return
	}
	rowType := table.Type().Elem()
	for _, f := range fieldsOf(rowType) {
		cellType := storedAs(rowType.FieldByIndex(f.index).Type)
		column, empty := reflect.MakeSlice(reflect.SliceOf(cellType), table.Len(), table.Len()), true
		for row := range table.Len() {
			cell := table.Index(row).FieldByIndex(f.index)
			if empty = empty && cell.IsZero(); cell.Type() != cellType {
				cell = cell.Convert(cellType)
			}
			column.Index(row).Set(cell)
		}
		if !f.optional || !empty {
			e.key(f.key)
			e.compound(column)
		}
	}
}

func (e *encoder) matrix(m *data.Matrix) {
	e.raw("{")
	if e.tagged {
		e.raw(`"shape":"matrix"`)
	}
	for _, member := range []struct {
		key   string
		value any
	}{{"row_title", m.RowTitle}, {"column_title", m.ColumnTitle}, {"rows", m.Rows}, {"columns", m.Columns}} {
		e.key(member.key)
		e.value(reflect.ValueOf(member.value))
	}
	e.key("values")
	if width := len(m.Columns); e.tagged {
		numbers(e, "f64", m.Values)
	} else {
		e.array(m.Height(), func(row int) { numbers(e, "f64", m.Values[row*width:][:width]) })
	}
	e.raw("}")
}

// openColumn starts a tagged column.
func openColumn[T any](e *encoder, cellType string, length int, cells []T) {
	e.raw(`{"shape":"column","type":"` + cellType + `"`)
	e.key("length")
	e.integer(int64(length))
	attach(e, "buffer", cells)
}

func attach[T any](e *encoder, key string, cells []T) {
	e.key(key)
	e.integer(int64(len(e.buffers)))
	e.buffers = append(e.buffers, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), len(cells)*int(unsafe.Sizeof(cells[0]))))
}

func numbers[T float64 | int64 | int32](e *encoder, cellType string, cells []T) {
	if !e.tagged {
		e.array(len(cells), func(i int) { e.out = appendNumber(e.out, float64(cells[i])) })
		return
	}
	openColumn(e, cellType, len(cells), cells)
	e.raw("}")
}

func (e *encoder) texts(texts *distinct.Texts) {
	if !e.tagged {
		e.array(texts.Len(), func(i int) { e.out = appendText(e.out, texts.At(i)) })
		return
	}
	if len(texts.Ends) > 0 && e.written[&texts.Ends[0]] != nil {
		e.out = append(e.out, e.written[&texts.Ends[0]]...)
		return
	}
	start := len(e.out)
	openColumn(e, "utf8", texts.Len(), texts.Bytes)
	attach(e, "offsets", slices.Concat([]int64{0}, texts.Ends))
	if e.raw("}"); texts.Len() > worthSharing {
		if e.written == nil {
			e.written = map[*int64][]byte{}
		}
		e.written[&texts.Ends[0]] = slices.Clone(e.out[start:])
	}
}

func (e *encoder) column(column *data.Column) {
	values := &column.Values
	if values.AllNumbers() && values.Len() > 0 {
		e.numberColumn(column)
		return
	}
	texts := values.Texts
	if values.Mixed != nil {
		texts = data.BuildTexts(e.job, values.Len(), values.AppendText)
	}
	if !e.tagged {
		quoted := data.BuildTexts(e.job, texts.Len(), func(out []byte, i int) []byte { return appendText(out, texts.At(i)) })
		size := 2
		for row := range column.Len() {
			if size += len(",null"); column.Code(row) != data.Missing {
				size += len(quoted.At(int(column.Code(row)))) - len("null")
			}
		}
		if size += len(e.out); size > cap(e.out) { // append's quarter steps would copy a long text five times over
			e.out = append(make([]byte, 0, size+size/2), e.out...)
		}
		e.array(column.Len(), func(row int) {
			if code := column.Code(row); code == data.Missing {
				e.raw("null")
			} else {
				e.raw(quoted.At(int(code)))
			}
		})
		return
	}
	if column.SmallCodes != nil {
		openColumn(e, "i8", column.Len(), column.SmallCodes)
	} else {
		openColumn(e, "i32", column.Len(), column.Codes)
	}
	e.raw(`,"missing":-1,"dictionary":`)
	e.texts(&texts)
	e.raw("}")
}

// numberColumn writes integers where the cells allow it, so that ids come back as they went in.
func (e *encoder) numberColumn(column *data.Column) {
	cells, whole := make([]float64, column.Len()), true
	for row, code := range column.Codes {
		cell := math.NaN()
		if code != data.Missing {
			cell = column.Values.Numbers[code]
		}
		cells[row], whole = cell, whole && cell == math.Trunc(cell) && math.Abs(cell) < data.ExactIntegers
	}
	if !whole {
		numbers(e, "f64", cells)
		return
	}
	integers := make([]int64, len(cells))
	for row, cell := range cells {
		integers[row] = int64(cell)
	}
	numbers(e, "i64", integers)
}
