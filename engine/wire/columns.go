package wire

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/work"
)

// source describes a column without reading its cells.
func (d *decoder) source(path string, value gjson.Result) (data.Source, error) {
	if value.IsArray() {
		return &arrayColumn{path: path, array: value.Raw}, nil
	}
	members := membersOf(value)
	if members.shape() != "column" {
		return nil, mismatch(path, value, "a vector of labels: text, numbers, booleans or a factor")
	}
	var form struct {
		bufferColumn
		Shape  string      `json:"shape"`
		Values data.Source `json:"values"`
		Levels data.Source `json:"levels"`
		Index  data.Source `json:"index"`
	}
	form.path, form.Buffer = path, -1
	if err := d.members(path, members, reflect.ValueOf(&form).Elem()); err != nil {
		return nil, err
	}
	source := form.Values
	if source == nil {
		source = &form.bufferColumn
		if err := form.attach(d.buffers); err != nil {
			return nil, err
		}
	}
	if form.Levels != nil {
		source = factorColumn{Source: source, path: path, levels: form.Levels}
	}
	if form.Index != nil {
		source = data.Indexed{Source: source, Index: form.Index}
	}
	return source, nil
}

// failing is a column that cannot be read.
type failing struct {
	rows int
	err  error
}

func (f failing) Len() int                            { return f.rows }
func (f failing) Read(*work.Job) (data.Column, error) { return data.Column{}, f.err }

// arrayColumn is a JSON array of cells.
type arrayColumn struct {
	path, array string
	counted     sync.Once
	length      int
}

func (a *arrayColumn) Len() int {
	a.counted.Do(func() { a.length = countElements(a.array) })
	return a.length
}

func (a *arrayColumn) Read(job *work.Job) (data.Column, error) {
	known, codes, coded := distinct.NewCoder(a.Len()), make([]int32, a.Len()), 0
	defer known.Close()
	batch := make([]distinct.Span, 0, min(a.Len(), distinct.Batch))
	eachElement(job, a.array, func(from, to int) {
		if a.array[from] == 'n' {
			to = from // null is missing, as an empty cell is
		}
		if batch = append(batch, distinct.Span{From: from, Size: to - from}); len(batch) == cap(batch) || coded+len(batch) == len(codes) {
			known.Code(a.array, batch, codes[coded:])
			coded, batch = coded+len(batch), batch[:0]
		}
	})
	tokens := known.Texts()
	var values data.Values
	for i := range tokens.Len() {
		job.Tick(i)
		value, err := cell(tokens.At(i))
		if errors.Is(err, errNoCell) {
			err = mismatch(fmt.Sprintf("%s[%d]", a.path, slices.Index(codes, int32(i))+1),
				gjson.Parse(tokens.At(i)), "text, a number, a boolean, a list of these, or a missing value")
		}
		if err != nil {
			return data.Column{}, err
		}
		values.Append(value)
	}
	return data.Column{Codes: codes, Values: values, AllUsed: true}, nil
}

var errNoCell = errors.New("not a cell")

// cell reads one valid JSON value.
func cell(token string) (data.Value, error) {
	switch token[0] {
	case '"':
		text, err := unquote(token)
		return data.TextValue(text), err
	case 'n':
		return data.Value{}, nil
	case 't', 'f':
		return data.BoolValue(token[0] == 't'), nil
	case '{':
		if isNull(gjson.Parse(token)) {
			return data.Value{}, nil
		}
		return data.Value{}, errNoCell
	case '[':
		set := data.Value{Kind: data.Set}
		for _, element := range gjson.Parse(token).Array() {
			member, err := cell(element.Raw)
			if err != nil || member.Kind == data.Set {
				return set, errNoCell
			}
			set.Members = append(set.Members, member)
		}
		return set, nil
	}
	if number, ok := data.ParseNumber(token); ok {
		return number, nil
	}
	return data.NumberValue(gjson.Parse(token).Num), nil // past the range of a float: infinite
}

// factorColumn is cells with their declared levels.
type factorColumn struct {
	data.Source
	path   string
	levels data.Source
}

func (f factorColumn) Read(job *work.Job) (data.Column, error) {
	read, err := data.ReadAll(job, f.Source, f.levels)
	if err != nil {
		return data.Column{}, err
	}
	cells, levels := read[0], read[1]
	codeOf := map[string]int32{"": data.Missing}
	for row, code := range levels.Codes {
		codeOf[levels.At(row).String()] = code
	}
	names := make([]string, cells.Values.Len())
	for i := range names {
		names[i] = cells.Values.At(i).String()
	}
	factor := data.Column{Codes: slices.Clone(cells.Codes), Values: levels.Values, Factor: true}
	for row, code := range cells.Codes {
		job.Tick(row)
		if code == data.Missing {
			continue
		}
		var ok bool
		if factor.Codes[row], ok = codeOf[names[code]]; !ok {
			return factor, fault.Setting("`%s` has %s in row %d, which is not one of its levels (%s). Add it to them.",
				f.path, fault.Quote(names[code]), row+1, fault.List(levels.Strings()))
		}
	}
	return factor, nil
}
