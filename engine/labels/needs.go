package labels

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
)

// HowToOrder is the way out of every complaint about an undeclared order.
const HowToOrder = "Declare the order with `categories` in hr_ratings(), or give the labels as factors with the same levels."

// CheckNumbers refuses labels that cannot be measured. Purpose completes "... needs numbers".
func (s *Scale) CheckNumbers(purpose string, fromZero bool) error {
	var words fault.Labels
	for code, number := range s.Numbers {
		switch {
		case math.Abs(number) < data.ExactIntegers && (!fromZero || number >= 0):
		case math.IsNaN(number):
			words = append(words, s.Name(code))
		case math.IsInf(number, 0):
			return fault.Setting("%s needs finite numbers, but one label is %s. Mark it as missing.", purpose, fault.Label(s.Name(code)))
		case fromZero && number < 0:
			return fault.Setting("%s needs numbers from 0 up, but one label is %s. For a scale with no true zero, use the interval level.", purpose, fault.Label(s.Name(code)))
		case code > 0 && math.Abs(number) >= data.ExactIntegers && number == s.Numbers[code-1]:
			return fault.Setting("%s cannot tell %s from %s in double precision. Subtract a common origin from the labels.", purpose, s.Name(code-1), s.Name(code))
		}
	}
	if words != nil {
		return fault.Setting("%s needs numeric labels, but found %s. Recode them as numbers or as missing, or treat the labels as nominal or ordinal.", purpose, words)
	}
	return nil
}

// OrderIsGuessed tells whether an order would rest on how three or more words happen to sort.
func (s *Scale) OrderIsGuessed() bool { return s.Order == Sorted && s.Len() > 2 && !s.AllNumbers() }

// RisesOrFalls tells whether the labels are numbers in the order of their values, either way.
func (s *Scale) RisesOrFalls() bool {
	return s.AllNumbers() && (slices.IsSorted(s.Numbers) || slices.IsSortedFunc(s.Numbers, func(a, b float64) int { return cmp.Compare(b, a) }))
}

// Sequence quotes the labels in order.
func (s *Scale) Sequence() string { return s.Quote(distinct.Sequence(s.Len())) }

// isAlphabetical tells three or more words in the order that sorting gives. Letters and numbered names are meant to sort.
func (s *Scale) isAlphabetical() bool {
	isWord := func(name string) bool { return len(name) > 1 && !strings.ContainsAny(name, "0123456789") }
	return s.Len() > 2 && slices.ContainsFunc(s.Names, isWord) && slices.IsSortedFunc(s.Names, func(a, b string) int { return strings.Compare(Fold(a), Fold(b)) })
}

// WarnOfRounding names two labels that only floating-point error tells apart, such as 3 × 0.1 and 0.3.
func (s *Scale) WarnOfRounding(remarks *fault.Remarks) {
	const lastDigits = 1e-15
	for code := 1; code < s.Len(); code++ {
		if a, b := s.Numbers[code-1], s.Numbers[code]; a != b && math.Abs(a-b) < lastDigits*math.Abs(a) && math.Abs(a) < 1e12 {
			remarks.Warn("The labels %s and %s differ only by rounding error, and are counted as different. Round the labels first.", s.Name(code-1), s.Name(code))
			return
		}
	}
}

// CheckOrder refuses labels with no clear order. Purpose completes "... needs an order".
func (s *Scale) CheckOrder(purpose string, remarks *fault.Remarks) error {
	switch {
	case s.Sets:
		return fault.Setting("%s needs ordered labels, and sets have no order. Use the nominal level, or the weights \"jaccard\" or \"masi\".", purpose)
	case s.Unclear != "":
		return fault.Setting("%s needs one order of the labels, but %s. %s", purpose, s.Unclear, HowToOrder)
	case s.OrderIsGuessed():
		return fault.Setting("%s needs an order, and the labels %s have none. %s", purpose, s.Sequence(), HowToOrder)
	case s.Order == Listed && s.isAlphabetical():
		remarks.Warn("The table lists its labels alphabetically, and that order was used: %s. If it is not the scale's, give `categories` in hr_ratings().", s.Sequence())
	case s.Order == Listed && s.Len() > 2:
		remarks.Note("The labels are ordered as the table lists them: %s.", s.Sequence())
	case s.Order == Levels && s.AllNumbers() && !s.RisesOrFalls():
		remarks.Warn("The levels put the numbers in the order %s, which was used. If they were sorted as text, give them as numbers.", s.Sequence())
	case s.Order == Levels && s.isAlphabetical():
		remarks.Note("The levels are in alphabetical order, which was used: %s. Check that it is the order of the scale.", s.Sequence())
	}
	return nil
}
