package cells

import (
	"math"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"hragree/engine/data"
	"hragree/engine/labels"
)

// groupSpace stands for every space that typesetters put between thousands.
const groupSpace = '\u202f'

// The patterns compile on first use, which keeps them out of a host's start-up.
var (
	// A cell with exactly one run of digits: what is before it, the run, and what is after.
	oneRun = lazily(`^([^\d]*?)([-+]?\.?\d(?:[\d.,\x{202f}]*\d)?(?:e[-+]?\d+)?)([^\d]*)$`)
	// The ways of grouping digits that have one reading. A decimal comma has one only after a lone 0 or after spaced groups.
	commaGroups  = lazily(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	decimalComma = lazily(`^[-+]?(0|[1-9]\d{0,2}(\x{202f}\d{3})+)([.,]\d+)?$`)
	// "1.000" people are one, or a thousand.
	pointOrGroup = lazily(`^[-+]?[1-9]\d{0,2}\.000$`)
	// Before the digits: a name such as "H1" or "COVID-19", a loose sign, a broken-off decimal mark,
	// an accountant's bracket, or a spreadsheet's "#DIV/0!".
	joinedBefore = lazily(`[\pL,/]$|-[^\pL]*$|^\($`)
	// Before them too: a bound that could be a unit after them, a place in the paper, or a word for a gap.
	refersBefore = lazily(`(^|[^\pL])(min|see|tables?|tab|fig|figures?|pages?|pp|appendix|supplement|suppl|nr|n/a)[^\pL]*$|(^|[^\pL])p\.\s*$|^(nr|n/a|na)\s*[(,;]`)
	// After them: a power or fraction, an open range, or the month of a date that a spreadsheet made of 3.4.
	joinedAfter = lazily(`^\s*(\p{No}|[-+^][^\pL]*$)|(years?|yrs?)\s*\+$|^[-./ ]+(jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)\.?$`)
	// Anywhere beside them: a bound, a multiplier, or another number in words.
	changesValue = lazily(`[<>≤≥≦≧⩽⩾＜＞≠±×√¼-¾⅐-⅞]|(^|[^\pL/])(` +
		`less|more|fewer|greater|least|most|over|under|above|below|up to|upto|older|younger|higher|lower|max|maximum|minimum|not|minus|negative|` +
		`k|m|b|mn|bn|tn|mio|mil|mln|(dozen|hundred|thousand|million|billion|trillion|lakh|crore)s?|` +
		`half|twice|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty` +
		`)($|[^\pL/²³])|[万千百億亿萬]`)
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// readNumber finds the one number in a text, if it has exactly one that reads one way.
func readNumber(text string, whole bool) (data.Value, bool) {
	digits := text
	value, ok := data.ParseNumber(digits)
	if !ok {
		digits = findNumber(text)
		value, ok = data.ParseNumber(digits)
	}
	return value, ok && (!whole || !strings.HasSuffix(digits, ".000") || !pointOrGroup().MatchString(digits))
}

// findNumber returns the plain spelling of a text's one number, or nothing.
func findNumber(text string) string {
	parts := oneRun().FindStringSubmatch(strings.Map(plainSymbol, text))
	if parts == nil {
		return ""
	}
	before, run, after := parts[1], parts[2], parts[3]
	switch {
	case joinedBefore().MatchString(before) || refersBefore().MatchString(before) || joinedAfter().MatchString(after) || changesValue().MatchString(before+" "+after):
		return ""
	case commaGroups().MatchString(run):
		return strings.ReplaceAll(run, ",", "")
	case decimalComma().MatchString(run):
		return strings.ReplaceAll(strings.ReplaceAll(run, string(groupSpace), ""), ",", ".")
	}
	return run
}

func plainSymbol(r rune) rune {
	switch {
	case r < 0x80:
		return unicode.ToLower(r)
	case labels.IsInvisible(r):
		return -1
	case r == '\u00a0' || r == '\u2009' || r == '\u2007':
		return groupSpace
	case r == '٫' || r == '．':
		return '.'
	case isDash(r):
		return '-'
	case unicode.IsDigit(r):
		// Unicode keeps each script's digits in runs of ten, from zero.
		first := r
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	}
	return unicode.ToLower(r)
}

// isPlainNumber tells whether a file reader could turn a text into a number and lose nothing.
func isPlainNumber(text string) bool {
	value, ok := data.ParseNumber(text)
	return ok && !math.IsInf(value.Number, 0) && !HasLeadingZero(text)
}

// SameButRounding tells whether the number written with fewer decimals is the other one, rounded.
func SameButRounding(a, b string) bool {
	first, firstUnit, firstOK := lastDigit(a)
	second, secondUnit, secondOK := lastDigit(b)
	// The slack lets an exact half go either way.
	return firstOK && secondOK && firstUnit != secondUnit && math.Abs(first-second) <= max(firstUnit, secondUnit)*(0.5+1e-9)
}

// lastDigit returns a text's number, and what one in its last digit is worth.
func lastDigit(text string) (number, unit float64, ok bool) {
	digits := findNumber(text)
	value, ok := data.ParseNumber(digits)
	mantissa, exponent, _ := strings.Cut(digits, "e")
	_, decimals, _ := strings.Cut(mantissa, ".")
	power, _ := data.ParseNumber(exponent)
	return value.Number, math.Pow(10, power.Number-float64(len(decimals))), ok
}
