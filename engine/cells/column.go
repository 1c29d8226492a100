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

// Meaning is what a cell says: a label's code on the field's scale, or else its State, negated.
type Meaning = int32

// Coded is a field's distinct cells in both tables, read once each and put on one scale.
type Coded struct {
	Scale labels.Scale
	// By side, then by a cell's code + 1, so that the first is that of a missing cell.
	Meanings [2][]Meaning
	AsShown  [2][]bool // the cell is blank, or its label's name is the cell as written
}

// Code reads the values of a typed field's two columns. Numbers are put in order, and equal ones given
// one label, only if ranked; a mean and a variance need neither.
func Code(job *work.Job, field Field, columns [2]*data.Column, ranked bool) (*Coded, error) {
	reader, coded := NewReader(field), &Coded{}
	var texts distinct.Set
	var numbers data.Values
	if field.Type.Numeric() {
		numbers.Numbers = make([]float64, 0, columns[0].Values.Len()+columns[1].Values.Len())
	} else if field.Type == String {
		texts.Reserve(columns[0].Values.Len())
	}
	names := WordScale(field, nil).Names
	for side, column := range columns {
		meanings, asShown := make([]Meaning, column.Values.Len()+1), make([]bool, column.Values.Len()+1)
		coded.Meanings[side], coded.AsShown[side] = meanings, asShown
		meanings[0], asShown[0] = -Meaning(Blank), true
		isNumeric := field.Type.Numeric() && column.Values.AllNumbers()
		for i, used := range column.Used() {
			job.Tick(i)
			if used && isNumeric && numbers.Mixed == nil && reader.fits(column.Values.Numbers[i]) { // the commonest case, without a Value
				meanings[i+1], asShown[i+1] = Meaning(len(numbers.Numbers)), true
				numbers.Numbers = append(numbers.Numbers, column.Values.Numbers[i])
				continue
			}
			cell := column.Values.At(i)
			switch state, value := reader.Read(cell); {
			case state != HasValue || !used:
				meanings[i+1], asShown[i+1] = -Meaning(max(state, NotReported)), cell.String() == ""
			case field.Type == String:
				meanings[i+1], _ = texts.Add(value.Text)
				asShown[i+1] = cell.String() == value.Text
			case field.Type.Numeric():
				meanings[i+1], asShown[i+1] = Meaning(numbers.Len()), cell.Kind == data.Number || cell.Text == value.String()
				numbers.AppendNumber(value)
			default:
				meanings[i+1], asShown[i+1] = Meaning(value.Number), cell.String() == names[int(value.Number)]
			}
		}
	}
	switch {
	case !field.Type.Numeric():
		coded.Scale = WordScale(field, texts.Strings())
	case !ranked && numbers.Len() > fewNumbers && numbers.AllNumbers():
		coded.Scale = labels.Scale{Numbers: numbers.Numbers, Order: Unranked}
	default:
		return coded, coded.rank(job, numbers)
	}
	return coded, nil
}

// Unranked is the order of a scale on which a number may stand more than once.
const Unranked labels.Order = "unranked"

const fewNumbers = 10_000

func (c *Coded) rank(job *work.Job, numbers data.Values) error {
	scale, recode, err := labels.Unify(job, []string{"the field"}, []data.Column{data.Listing(numbers)}, labels.Options{}, &fault.Remarks{})
	if err != nil {
		return err
	}
	c.Scale = scale
	for _, meanings := range c.Meanings {
		for i, meaning := range meanings {
			if meaning >= 0 {
				meanings[i] = recode[0][meaning]
			}
		}
	}
	return nil
}

// Settle gives each pair of equal numbers on an unranked scale one label, and drops the labels that
// are then unused. Negative meanings stay as they are.
func (c *Coded) Settle(job *work.Job, x, y []Meaning) {
	numbers, settled := c.Scale.Numbers, make([]float64, 0, 2*len(x))
	for document, first := range x {
		job.Tick(document)
		if first >= 0 {
			x[document], settled = Meaning(len(settled)), append(settled, numbers[first])
		}
		if second := y[document]; second >= 0 && first >= 0 && numbers[second] == numbers[first] {
			y[document] = x[document]
		} else if second >= 0 {
			y[document], settled = Meaning(len(settled)), append(settled, numbers[second])
		}
	}
	c.Scale.Numbers = settled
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
