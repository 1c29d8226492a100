package labels

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-json"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/work"
)

// Order says where the order of a scale comes from.
type Order string

// The sources of an order.
const (
	Sorted     Order = "sorted"     // nobody declared one
	Levels     Order = "levels"     // the factors' levels, merged
	Listed     Order = "listed"     // the rows and columns of a table of counts
	Categories Order = "categories" // the `categories` argument
)

// Scale is the distinct labels in order. A label's code is its position.
type Scale struct {
	Numbers []float64 // NaN for a label that does not read as a number
	Names   []string  // nil where every label is just its number
	Order   Order
	Unclear string // why the declared order is not one order; empty if it is
	Sets    bool   // each name is a JSON array of sorted members
}

// Len is the number of labels.
func (s *Scale) Len() int { return len(s.Numbers) }

// Name spells a label.
func (s *Scale) Name(code int) string { return distinct.View(s.AppendName(nil, code)) }

// AppendName appends the spelling of a label.
func (s *Scale) AppendName(out []byte, code int) []byte {
	if s.Names == nil {
		return data.AppendNumber(out, s.Numbers[code])
	}
	return append(out, s.Names[code]...)
}

// Texts spells every label.
func (s *Scale) Texts(job *work.Job) distinct.Texts {
	return data.BuildTexts(job, s.Len(), s.AppendName)
}

// Quote names labels in a message.
func (s *Scale) Quote(codes []int32) string {
	return fault.ListOf(len(codes), func(i int) string { return s.Name(int(codes[i])) })
}

// AllNumbers tells whether every label reads as a number.
func (s *Scale) AllNumbers() bool { return !slices.ContainsFunc(s.Numbers, math.IsNaN) }

// Find returns the code of the label that a setting names, or data.Missing.
func (s *Scale) Find(value data.Value) int32 {
	if at := slices.Index(s.Names, Clean(value.String())); at >= 0 {
		return int32(at)
	}
	wanted := read(value, true)
	if wanted.isNumber() {
		if at := slices.Index(s.Numbers, wanted.number); at >= 0 && (math.Abs(wanted.number) < data.ExactIntegers || s.Name(at) == wanted.name) {
			return int32(at)
		}
		if wanted.number == 0 || wanted.number == 1 {
			return int32(slices.Index(s.Names, data.BoolValue(wanted.number == 1).String()))
		}
	}
	return data.Missing
}

// Keep returns the scale of the marked labels, and each old code's new one.
func (s *Scale) Keep(job *work.Job, marked []bool) (Scale, []int32) {
	var order []int32
	for code, keep := range marked {
		if keep {
			order = append(order, int32(code))
		}
	}
	// Numbers that were sorted as text, for a word among them, may now stand alone.
	if s.Order == Sorted && s.Names != nil {
		kept := s.pick(order)
		order = distinct.Pick(order, kept.SortedOrder(job))
	}
	recode := slices.Repeat([]int32{data.Missing}, s.Len())
	for code, old := range order {
		recode[old] = int32(code)
	}
	return s.pick(order), recode
}

func (s *Scale) pick(codes []int32) Scale {
	picked := *s
	picked.Numbers, picked.Names = distinct.Pick(s.Numbers, codes), distinct.Pick(s.Names, codes)
	return picked
}

var collators = sync.Pool{New: func() any { return collate.New(language.Und) }}

// SortedOrder lists the codes by number if every label reads as one, otherwise by Unicode root collation.
func (s *Scale) SortedOrder(job *work.Job) []int32 {
	order := distinct.Sequence(s.Len())
	if s.AllNumbers() {
		distinct.SortFunc(job, order, func(a, b int32) int {
			if by := cmp.Compare(s.Numbers[a], s.Numbers[b]); by != 0 {
				return by
			}
			// Long integers that round to one float, or a factor's two spellings of a number.
			first, second := s.Name(int(a)), s.Name(int(b))
			return cmp.Or(cmp.Compare(len(first), len(second)), strings.Compare(first, second)) * int(math.Copysign(1, s.Numbers[a]))
		})
		return order
	}
	keys := make([][]byte, s.Len())
	job.Ranges(s.Len(), 500, func(from, to int) {
		collator, _ := collators.Get().(*collate.Collator)
		defer collators.Put(collator)
		var buffer collate.Buffer
		for code := from; code < to; code++ {
			keys[code] = collator.KeyFromString(&buffer, s.Names[code])
		}
	})
	distinct.SortFunc(job, order, func(a, b int32) int {
		if by := bytes.Compare(keys[a], keys[b]); by != 0 {
			return by
		}
		return strings.Compare(s.Names[a], s.Names[b])
	})
	return order
}

// SortedRanks gives each code its place in sorted order, which no layout or declaration changes.
func (s *Scale) SortedRanks(job *work.Job) []int32 {
	if s.Order == Sorted {
		return distinct.Sequence(s.Len())
	}
	return distinct.Invert(s.SortedOrder(job))
}

// Members returns each set's members as sorted numbers. A plain label is a set of one.
func (s *Scale) Members() ([][]int32, error) {
	var known distinct.Set
	sets := make([][]int32, s.Len())
	for code := range sets {
		members := []string{s.Name(code)}
		if s.Sets && json.Unmarshal([]byte(s.Names[code]), &members) != nil {
			return nil, fault.New(fault.BadRequest, "The ratings hold %s where a set should be.", fault.Quote(s.Names[code]))
		}
		for _, member := range members {
			number, _ := known.Add(member)
			sets[code] = append(sets[code], number)
		}
		slices.Sort(sets[code])
	}
	return sets, nil
}
