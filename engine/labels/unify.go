package labels

import (
	"math"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/work"
)

// Options are what the user has said about the labels.
type Options struct {
	Categories *data.Column // the whole scale, in order
	Separator  string       // splits a text into a set
	Listed     bool         // each column's values are the names along one side of a table of counts
}

// label is a cell under the label rules. Its name is empty where the cell is missing.
type label struct {
	name   string
	number float64
}

func (l label) isNumber() bool { return !math.IsNaN(l.number) }

func read(value data.Value, boolsAsNumbers bool) label {
	switch value.Kind {
	case data.Text:
		text := Clean(value.Text)
		number, ok := data.ParseNumber(text)
		if !ok {
			return label{text, math.NaN()}
		}
		value = number
	case data.Bool:
		if boolsAsNumbers {
			value.Kind = data.Number
		}
	default:
	}
	if value.Kind != data.Number {
		return label{value.String(), math.NaN()}
	}
	return label{value.String(), value.Number}
}

// NumbersOf reads the names of labels as a Scale's Numbers.
func NumbersOf(names []string) []float64 {
	numbers := make([]float64, len(names))
	for i, name := range names {
		numbers[i] = read(data.TextValue(name), false).number
	}
	return numbers
}

// Unify puts the coders' columns on one scale. recode[j] turns column j's codes into the scale's.
func Unify(job *work.Job, names []string, columns []data.Column, options Options, remarks *fault.Remarks) (scale Scale, recode [][]int32, err error) {
	notJustNumbers := func(column data.Column) bool { return column.Factor || !column.Values.AllNumbers() }
	if options == (Options{}) && !slices.ContainsFunc(columns, notJustNumbers) {
		lists := make([][]float64, len(columns))
		for j := range columns {
			lists[j] = usedNumbers(&columns[j])
		}
		scale.Numbers, recode = distinct.Rank(job, lists...)
		scale.Order = Sorted
		return scale, recode, nil
	}

	u := unifier{job: job, options: options, remarks: remarks, declaredNumbers: map[string]int32{}}
	u.survey(columns)
	if err := u.declareCategories(); err != nil {
		return scale, nil, err
	}
	recode = make([][]int32, len(columns))
	// Factors go first, so that a bare number finds the level that spells it.
	for _, factors := range []bool{true, false} {
		for j := range columns {
			if columns[j].Factor == factors {
				if recode[j], err = u.column(names[j], &columns[j]); err != nil {
					return scale, nil, err
				}
			}
		}
	}
	u.warnOfLookalikes()

	scale = Scale{Numbers: u.numbers, Names: u.names.Strings(), Order: Sorted}
	if u.hasSets {
		scale = Scale{Numbers: slices.Repeat([]float64{math.NaN()}, u.sets.Len()), Names: u.sets.Strings(), Order: Sorted, Sets: true}
	}
	order := u.order(&scale, columns, recode)
	ranks := distinct.Invert(order)
	for _, codes := range recode {
		for i, code := range codes {
			if code != data.Missing {
				codes[i] = ranks[code]
			}
		}
	}
	return scale.pick(order), recode, nil
}

// usedNumbers is a column's numbers, with a used one in the place of each that no cell holds.
func usedNumbers(column *data.Column) []float64 {
	numbers, used := column.Values.Numbers, column.Used()
	first := slices.Index(used, true)
	if first < 0 {
		return nil
	}
	if slices.Contains(used, false) {
		numbers = slices.Clone(numbers)
		for i := range numbers {
			if !used[i] {
				numbers[i] = numbers[first]
			}
		}
	}
	return numbers
}

type unifier struct {
	job             *work.Job
	options         Options
	remarks         *fault.Remarks
	hasSets         bool
	boolsAsNumbers  bool
	names, sets     distinct.Set
	numbers         []float64
	declaredNumbers map[string]int32 // a number's own spelling, to the level that spells it otherwise
}

// survey settles what depends on all the columns together.
func (u *unifier) survey(columns []data.Column) {
	if u.options.Categories != nil {
		columns = append(slices.Clip(columns), *u.options.Categories)
	}
	anyValue := func(test func(data.Value) bool) bool {
		return slices.ContainsFunc(columns, func(column data.Column) bool {
			for i := range column.Values.Len() {
				u.job.Tick(i)
				if test(column.Values.At(i)) {
					return true
				}
			}
			return false
		})
	}
	u.hasSets = u.options.Separator != "" || anyValue(func(v data.Value) bool { return v.Kind == data.Set })
	u.boolsAsNumbers = anyValue(func(v data.Value) bool { return v.Kind == data.Bool }) &&
		anyValue(func(v data.Value) bool { number := read(v, false).number; return number == 0 || number == 1 })
}

func (u *unifier) declareCategories() error {
	categories := u.options.Categories
	if categories == nil {
		return nil
	}
	for row := range categories.Len() {
		u.job.Tick(row)
		value := categories.At(row)
		switch code := u.code(value, true, true); {
		case code == data.Missing || value.Kind == data.Set:
			return fault.Setting("Entry %d of `categories` is missing or not a single label; list each label once.", row+1)
		case int(code) != row:
			return fault.Setting("`categories` lists %s twice; list each label once.", fault.Quote(value.String()))
		}
	}
	return nil
}

// outside is the code of a label that `categories` lacks.
const outside = -2

// code numbers a single label. A declared one keeps its spelling.
func (u *unifier) code(value data.Value, declared, mayBeNew bool) int32 {
	found := read(value, u.boolsAsNumbers)
	if found.name == "" {
		return data.Missing
	}
	spelling := found.name
	if value.Kind == data.Text && found.isNumber() {
		spelling = Clean(value.Text)
		if code := u.names.Find(spelling); code >= 0 {
			return code
		}
	}
	if !declared || !mayBeNew {
		if code, ok := u.declaredNumbers[found.name]; ok {
			return code
		}
		spelling = found.name
	}
	if !mayBeNew && u.names.Find(spelling) < 0 {
		return outside
	}
	code, isNew := u.names.Add(spelling)
	if isNew {
		u.numbers = append(u.numbers, found.number)
		if _, taken := u.declaredNumbers[found.name]; !taken && spelling != found.name {
			u.declaredNumbers[found.name] = code
		}
	}
	return code
}

func (u *unifier) column(name string, column *data.Column) ([]int32, error) {
	recode := slices.Repeat([]int32{data.Missing}, column.Values.Len())
	used, open := column.Used(), u.options.Categories == nil
	declares := (column.Factor || u.options.Listed) && open && !u.hasSets
	spellings := map[int32]string{}
	for i := range recode {
		u.job.Tick(i)
		if !used[i] && !declares {
			continue
		}
		value := column.Values.At(i)
		if u.hasSets {
			recode[i], value = u.set(value, open)
		} else {
			recode[i] = u.code(value, column.Factor, open)
		}
		code := recode[i]
		if code == outside {
			return nil, fault.Setting("%s has the label %s in row %d, which is not among `categories` (%s). Correct the label, or add it there.",
				fault.Column(name), fault.Quote(value.String()), fault.Row(slices.Index(column.Codes, int32(i))+1), fault.ListOf(u.names.Len(), u.names.At))
		}
		if code != data.Missing && value.Kind == data.Text && !u.hasSets && !math.IsNaN(u.numbers[code]) {
			u.checkSpelling(name, code, Clean(value.Text), spellings)
		}
	}
	return recode, nil
}

// checkSpelling warns where one coder wrote a number two ways: "1.1" and "1.10" may be two codes.
func (u *unifier) checkSpelling(column string, code int32, spelling string, seen map[int32]string) {
	const warned = data.Missing
	earlier, ok := seen[code]
	if !ok {
		seen[code] = spelling
	} else if earlier != spelling && seen[warned] == "" {
		seen[warned] = spelling
		u.remarks.Warn("%s has both %s and %s, which are read as one number. If they are different codes, list them in `categories` or give factors.",
			fault.Quote(column), fault.Quote(earlier), fault.Quote(spelling))
	}
}

// set numbers a cell that is a set. With the code outside, it also returns the member at fault.
func (u *unifier) set(cell data.Value, open bool) (int32, data.Value) {
	members := cell.Members
	if cell.Kind != data.Set {
		if read(cell, false).name == "" {
			return data.Missing, cell
		}
		members = []data.Value{cell}
		if cell.Kind == data.Text && u.options.Separator != "" {
			members = nil
			for part := range strings.SplitSeq(cell.Text, u.options.Separator) {
				members = append(members, data.TextValue(part))
			}
		}
	}
	names := []string{}
	for _, member := range members {
		switch code := u.code(member, false, open); code {
		case outside:
			return outside, member
		case data.Missing:
		default:
			names = append(names, u.names.At(int(code)))
		}
	}
	slices.Sort(names)
	text, _ := json.MarshalWithOption(slices.Compact(names), json.DisableHTMLEscape()) // strings always encode
	code, _ := u.sets.Add(distinct.View(text))
	return code, cell
}

func (u *unifier) warnOfLookalikes() {
	if u.options.Categories != nil {
		return
	}
	var folded distinct.Set
	var firsts, markers, twins []string
	for code := range u.names.Len() {
		u.job.Tick(code)
		name := u.names.At(code)
		if SpellsMissing(name) {
			markers = append(markers, name)
		}
		if group, isNew := folded.Add(Fold(name)); isNew {
			firsts = append(firsts, name)
		} else {
			if firsts[group] != "" {
				twins, firsts[group] = append(twins, firsts[group]), ""
			}
			twins = append(twins, name)
		}
	}
	if twins != nil {
		u.remarks.Warn("Some labels differ only in case and are counted as different: %s. If they are the same, spell them alike.", fault.List(twins))
	}
	if markers != nil {
		u.remarks.Warn("Some labels look like a missing marker and are counted as labels: %s. If they are gaps, make them missing values.", fault.List(markers))
	}
}
