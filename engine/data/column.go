package data

import (
	"slices"

	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/work"
)

// Missing is the code of a cell with no value.
const Missing int32 = -1

// MostLabels is the most labels that one call takes.
const MostLabels = 200_000_000

// CheckSize refuses more than MostLabels.
func CheckSize(labels int) error {
	if labels > MostLabels {
		return fault.New(fault.TooLarge, "The input has %d labels; one call takes at most %d. "+
			"Count equal rows first, and give the counts to hr_ratings() as `count`.", labels, MostLabels)
	}
	return nil
}

// Values is a list of values, held in the one member that suits them.
type Values struct {
	Numbers []float64 // never NaN
	Texts   distinct.Texts
	Mixed   []Value
}

// ValuesOf stores values as Numbers if they are all plain ones, and else as Mixed.
func ValuesOf(values []Value) Values {
	numbers := make([]float64, len(values))
	for i, value := range values {
		if value.Kind != Number || value.Text != "" {
			return Values{Mixed: values}
		}
		numbers[i] = value.Number
	}
	return Values{Numbers: numbers}
}

// Append adds a value. The list becomes Mixed where neither Numbers nor Texts can hold it all.
func (v *Values) Append(value Value) {
	switch {
	case value.Kind == Number && value.Text == "" && v.AllNumbers():
		v.Numbers = append(v.Numbers, value.Number)
	case value.Kind == Text && v.Texts.Len() == v.Len():
		v.Texts.Append(value.Text)
	case v.Mixed != nil:
		v.Mixed = append(v.Mixed, value)
	default:
		mixed := make([]Value, v.Len())
		for i := range mixed {
			mixed[i] = v.At(i)
		}
		*v = Values{Mixed: append(mixed, value)}
	}
}

// Len is the number of values.
func (v *Values) Len() int { return len(v.Numbers) + v.Texts.Len() + len(v.Mixed) }

// AllNumbers tells whether Numbers holds every value.
func (v *Values) AllNumbers() bool { return len(v.Numbers) == v.Len() }

// At returns one value.
func (v *Values) At(i int) Value {
	switch {
	case len(v.Numbers) > 0:
		return Value{Kind: Number, Number: v.Numbers[i]}
	case len(v.Mixed) > 0:
		return v.Mixed[i]
	}
	return TextValue(v.Texts.At(i))
}

// AppendText appends one value as text.
func (v *Values) AppendText(out []byte, i int) []byte {
	if len(v.Numbers) > 0 {
		return AppendNumber(out, v.Numbers[i])
	}
	return append(out, v.At(i).String()...)
}

// Column is a list of cells, each a position in Values or Missing, so that a rule runs once per value.
// A value may be listed twice or go unused.
type Column struct {
	Codes []int32
	// SmallCodes stand in for Codes in a result's long columns with few values. Only Len, Code and At read them.
	SmallCodes []int8
	Values     Values
	Factor     bool // Values are declared levels, in order
	AllUsed    bool // a promise, which saves looking
	// Compact promises that the values are distinct, all used, and in order of first appearance.
	Compact bool
}

// Len is the number of cells.
func (c Column) Len() int { return len(c.Codes) + len(c.SmallCodes) }

// Read makes a Column a Source.
func (c Column) Read(*work.Job) (Column, error) { return c, nil }

// Code returns the code of a row.
func (c *Column) Code(row int) int32 {
	if c.SmallCodes != nil {
		return int32(c.SmallCodes[row])
	}
	return c.Codes[row]
}

// At returns the cell of a row.
func (c *Column) At(row int) Value {
	if code := c.Code(row); code != Missing {
		return c.Values.At(int(code))
	}
	return Value{}
}

// Strings returns every cell as text; a missing one is empty.
func (c *Column) Strings() []string {
	texts := make([]string, c.Len())
	for row := range texts {
		texts[row] = c.At(row).String()
	}
	return texts
}

// Used marks the values that a cell holds.
func (c *Column) Used() []bool {
	if c.Compact || c.AllUsed {
		return slices.Repeat([]bool{true}, c.Values.Len())
	}
	const stretch = 1 << 10
	used, unseen := make([]bool, c.Values.Len()+1), 1
	for from := 0; from < len(c.Codes) && unseen < len(used); from += stretch {
		for _, code := range c.Codes[from:min(len(c.Codes), from+stretch)] {
			used[code+1] = true
		}
		for unseen < len(used) && used[unseen] {
			unseen++
		}
	}
	return used[1:]
}

// UsedTexts turns codes of count values into a column of the used ones' texts. It takes over the codes.
func UsedTexts(job *work.Job, codes []int32, count int, write func(out []byte, code int) []byte) Column {
	recode, used := make([]int32, count+1), make([]int32, count+1)
	for _, code := range codes {
		recode[code+1] = 1
	}
	size := int32(0)
	for code, isUsed := range recode[1:] {
		recode[code+1], used[size], size = size, int32(code), size+isUsed
	}
	job.Check()
	recode[0] = Missing
	for row, code := range codes {
		codes[row] = recode[code+1]
	}
	texts := BuildTexts(job, int(size), func(out []byte, i int) []byte { return write(out, int(used[i])) })
	return Column{Codes: codes, Values: Values{Texts: texts}}
}

// Listing is a column that holds each value once, in order.
func Listing(values Values) Column {
	return Column{Codes: distinct.Sequence(values.Len()), Values: values}
}

// TextColumn makes a column of texts.
func TextColumn(texts ...string) Column {
	return Listing(Values{Texts: distinct.Pack(texts...)})
}

// Source is a column that is read only if an operation needs it.
type Source interface {
	Len() int
	Read(*work.Job) (Column, error)
}

// Indexed is a column whose rows have names, such as a pandas Series.
type Indexed struct {
	Source
	Index Source
}

// ReadAll reads columns in parallel, after checking their size.
func ReadAll(job *work.Job, sources ...Source) ([]Column, error) {
	cells := 0
	for _, source := range sources {
		cells += source.Len()
	}
	if err := CheckSize(cells); err != nil {
		return nil, err
	}
	columns := make([]Column, len(sources))
	return columns, job.Try(len(sources), 2*cells, func(job *work.Job, i int) (err error) {
		columns[i], err = sources[i].Read(job)
		return err
	})
}

// Sharer is a Source that may be able to share one list of values with another. It returns nil if not.
type Sharer interface {
	ReadWith(job *work.Job, other Source) ([]Column, error)
}

// ReadShared reads two columns into one list of distinct values, or returns nil.
func ReadShared(job *work.Job, sources [2]Source) ([]Column, error) {
	if sharer, ok := sources[0].(Sharer); ok {
		return sharer.ReadWith(job, sources[1])
	}
	return nil, nil
}

// SharesValues tells whether two columns have one list of texts.
func (c *Column) SharesValues(other *Column) bool {
	own, theirs := c.Values.Texts.Ends, other.Values.Texts.Ends
	return len(own) > 0 && len(own) == len(theirs) && &own[0] == &theirs[0]
}
