package cells

import (
	"math"
	"slices"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// Coded is a field's distinct cells in both tables, read once each and put on one scale.
type Coded struct {
	Scale  labels.Scale
	States [2][]State // by the position in each column's values
	Labels [2][]int32 // on the scale, where the state is HasValue
}

// Code reads the values of a typed field's two columns.
func Code(job *work.Job, field Field, columns [2]*data.Column) (*Coded, error) {
	reader, coded := NewReader(field), &Coded{}
	var texts distinct.Set
	var numbers [2]data.Column
	for side, column := range columns {
		count := column.Values.Len()
		states, codes := make([]State, count), make([]int32, count)
		values := &numbers[side].Values
		if field.Type == String {
			texts.Reserve(count)
		} else if field.Type.Numeric() {
			values.Numbers = make([]float64, 0, count)
		}
		for i, used := range column.Used() {
			job.Tick(i)
			var value data.Value
			if states[i] = Blank; used && field.Type.Numeric() && column.Values.AllNumbers() {
				if number := column.Values.Numbers[i]; reader.fits(number) { // the commonest case, without a Value
					states[i], codes[i], values.Numbers = HasValue, int32(len(values.Numbers)), append(values.Numbers, number)
					continue
				}
				states[i] = Unknown
			} else if used {
				states[i], value = reader.Read(column.Values.At(i))
			}
			switch {
			case states[i] != HasValue:
			case field.Type == String:
				codes[i], _ = texts.Add(value.Text)
			case field.Type.Numeric():
				codes[i] = int32(values.Len())
				values.AppendNumber(value)
			default:
				codes[i] = int32(value.Number)
			}
		}
		coded.States[side], coded.Labels[side], numbers[side] = states, codes, data.Listing(*values)
	}
	if !field.Type.Numeric() {
		coded.Scale = WordScale(field, texts.Strings())
		return coded, nil
	}
	scale, recode, err := labels.Unify(job, []string{"x", "y"}, numbers[:], labels.Options{}, &fault.Remarks{})
	if err != nil {
		return nil, err
	}
	coded.Scale = scale
	for side, codes := range coded.Labels {
		for i, code := range codes {
			if coded.States[side][i] == HasValue {
				codes[i] = recode[side][code]
			}
		}
	}
	return coded, nil
}

// WordScale is the scale of a field that is not numeric; a string field's has the given names.
func WordScale(field Field, names []string) labels.Scale {
	switch field.Type {
	case Enum:
		names = field.Values
	case Boolean:
		names = []string{"FALSE", "TRUE"}
	default:
	}
	return labels.Scale{Names: names, Numbers: slices.Repeat([]float64{math.NaN()}, len(names)), Order: labels.Levels}
}
