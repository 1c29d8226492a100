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
	Scale labels.Scale
	// By side, then by a cell's code + 1, so that the first is that of a missing cell.
	States [2][]State
	Labels [2][]int32 // a code of the scale, the next one for a cell that reports nothing, or data.Missing
}

// Code reads the values of a typed field's two columns. Numbers are put in order, and equal ones given
// one label, only if ranked; a mean and a variance need neither.
func Code(job *work.Job, field Field, columns [2]*data.Column, ranked bool) (*Coded, error) {
	reader, coded := NewReader(field), &Coded{}
	var texts distinct.Set
	var numbers data.Values
	if field.Type.Numeric() {
		numbers.Numbers = make([]float64, 0, columns[0].Values.Len()+columns[1].Values.Len())
	}
	shared, sides := columns[0].SharesValues(columns[1]), columns[:]
	if shared {
		sides = columns[:1]
	}
	for side, column := range sides {
		states, codes := make([]State, column.Values.Len()+1), make([]int32, column.Values.Len()+1)
		coded.States[side], coded.Labels[side] = states, codes
		states[0] = Blank
		var used []bool
		if shared {
			used = slices.Repeat([]bool{true}, column.Values.Len()) // by one column or the other
		} else {
			used = column.Used()
		}
		if field.Type == String {
			reader.codeStrings(job, &column.Values, used, &texts, states[1:], codes[1:])
			continue
		}
		if plain := column.Values.Numbers; field.Type.Numeric() && column.Values.AllNumbers() && numbers.Mixed == nil && !slices.Contains(used, false) && reader.fitsAll(plain) {
			for i := range plain {
				codes[i+1] = int32(len(numbers.Numbers) + i)
			}
			numbers.Numbers = append(numbers.Numbers, plain...)
			continue
		}
		for i := range used {
			job.Tick(i)
			switch state, value := reader.Read(column.Values.At(i)); {
			case state != HasValue || !used[i]:
				states[i+1] = max(state, NotReported)
			case field.Type.Numeric():
				codes[i+1] = int32(numbers.Len())
				numbers.Append(value)
			default:
				codes[i+1] = int32(value.Number)
			}
		}
	}
	var recode []int32
	switch {
	case !field.Type.Numeric():
		coded.Scale = WordScale(field, texts.Strings())
	case !ranked && numbers.Len() > fewNumbers && numbers.AllNumbers():
		coded.Scale = labels.Scale{Numbers: numbers.Numbers, Order: Unranked}
	default:
		scale, recodes, err := labels.Unify(job, []string{"the field"}, []data.Column{data.Listing(numbers)}, labels.Options{}, &fault.Remarks{})
		if err != nil {
			return nil, err
		}
		coded.Scale, recode = scale, recodes[0]
	}
	if coded.finish(recode); shared {
		coded.States[1], coded.Labels[1] = coded.States[0], coded.Labels[0]
	}
	return coded, nil
}

// codeStrings numbers a string field's values as they are compared, a batch at a time.
func (r *Reader) codeStrings(job *work.Job, values *data.Values, used []bool, known *distinct.Set, states []State, codes []int32) {
	known.Reserve(len(used) / 2)
	var batch [distinct.Batch]string
	var numbers, origins [distinct.Batch]int32
	for from := 0; from < len(used); from += len(batch) {
		job.Tick(from | (len(batch) - 1))
		size := 0
		r.folded = r.folded[:0]
		for i := from; i < min(len(used), from+len(batch)); i++ {
			var text string
			if values.Texts.Len() > 0 {
				text = values.Texts.At(i)
			} else {
				text = textOf(values.At(i))
			}
			if states[i], batch[size] = r.readString(text); states[i] == HasValue && used[i] {
				origins[size], size = int32(i), size+1
			} else {
				states[i] = max(states[i], NotReported)
			}
		}
		known.AddAll(batch[:size], numbers[:size])
		for j, i := range origins[:size] {
			codes[i] = numbers[j]
		}
	}
}

// finish labels the cells that have no value, and recodes the others if the scale has moved them.
func (c *Coded) finish(recode []int32) {
	for side, codes := range c.Labels {
		for i, state := range c.States[side] {
			switch {
			case state == HasValue && recode == nil:
			case state == Unknown:
				codes[i] = data.Missing
			case state != HasValue:
				codes[i] = int32(c.Scale.Len())
			default:
				codes[i] = recode[codes[i]]
			}
		}
	}
}

// Unranked is the order of a scale on which a number may stand more than once.
const Unranked labels.Order = "unranked"

const fewNumbers = 10_000

// Settle gives each pair of equal numbers on an unranked scale one label.
func (c *Coded) Settle(job *work.Job, x, y []int32) {
	numbers, last := c.Scale.Numbers, uint32(c.Scale.Len()-1)
	job.Ranges(len(x), 2, func(from, to int) {
		y := y[from:to]
		for document, first := range x[from:to] {
			second := y[document]
			a, b := numbers[work.Least(uint32(first), last)], numbers[work.Least(uint32(second), last)]
			differ := work.NonZero(math.Float64bits(a-b)<<1) | work.Below(last, uint32(first)) | work.Below(last, uint32(second))
			y[document] = first + (second-first)&int32(-differ)
		}
	})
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
