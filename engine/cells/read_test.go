package cells

import (
	"math"
	"strings"
	"testing"

	"hragree/engine/data"
)

const unknown = "unknown"

var allTypes = []Type{String, Integer, Number, Boolean, Enum}

// shown reads a cell as `pairs` shows it.
func shown(fieldType Type, cell data.Value, values ...string) string {
	field := Field{Type: fieldType, Values: append([]string{"rct"}, values...)}
	switch state, value := NewReader(field).Read(cell); {
	case state == Unknown:
		return unknown
	case state != HasValue:
		return NotReportedText
	case fieldType == Enum || fieldType == Boolean:
		return WordScale(field, nil).Names[int(value.Number)]
	default:
		return value.String()
	}
}

func expect(t *testing.T, fieldType Type, text, want string, values ...string) {
	t.Helper()
	if got := shown(fieldType, data.TextValue(text), values...); got != want {
		t.Errorf("%q as %s is %q, want %q", text, fieldType, got, want)
	}
}

func spellings(word string) []string {
	return []string{word, strings.ToUpper(word), strings.ToLower(word), "  " + word + " ", strings.TrimSuffix(word, ".") + ".", strings.ReplaceAll(word, " ", " \u00a0")}
}

func TestWordsForAGap(t *testing.T) {
	words := []string{"", "NA", "N/A", "n.a.", "NR", "null", "-", "–", "—", "n / a"}
	for _, ending := range strings.Fields("reported stated specified mentioned given provided available applicable") {
		words = append(words, "Not "+ending)
	}
	for _, fieldType := range allTypes {
		for _, word := range words {
			for _, text := range spellings(word) {
				expect(t, fieldType, text, NotReportedText)
			}
		}
		for _, text := range spellings("None") {
			expect(t, fieldType, text, map[bool]string{true: "none", false: NotReportedText}[fieldType == String])
		}
	}
}

func TestYesAndNo(t *testing.T) {
	for truth, words := range map[string][]string{"TRUE": {"true", "yes", "y", "1"}, "FALSE": {"false", "no", "n", "0"}} {
		for i, word := range words {
			for _, text := range spellings(word) {
				expect(t, String, text, word)
				expect(t, Boolean, text, truth)
				expect(t, Enum, text, unknown)
				expect(t, Integer, text, []string{unknown, unknown, unknown, word}[i])
				expect(t, Number, text, []string{unknown, unknown, unknown, word}[i])
			}
		}
	}
	expect(t, Boolean, "2", unknown)
	expect(t, Boolean, "maybe", unknown)
}

func TestDeclaredValuesAreValues(t *testing.T) {
	for _, value := range []string{"none", "null", "NA", "yes", "-"} {
		expect(t, Enum, strings.ToLower(value)+" ", value, value)
	}
	expect(t, Enum, "Not reported", NotReportedText, "Not reported")
	expect(t, Enum, "RCT.", "rct")
	expect(t, Enum, "cohort", unknown)
	expect(t, Enum, "2.0", "2", "2")
	expect(t, Enum, "aa", "aa", "Aa", "aa")
	expect(t, Enum, "AA", unknown, "Aa", "aa")
}

func TestNumbersThatReadOneWay(t *testing.T) {
	for text, want := range map[string]string{
		"1,204": "1204", "0,85": "0.85", ".03": "0.03", "1e-3": "0.001", "120.": "120",
		"n = 120": "120", "120 patients": "120", "about 120": "120", "45%": "45",
		"−3.5": "-3.5", "١٢٠": "120", "१२": "12", "１２": "12", "\u202a0.4\u202c": "0.4", "1\u00a0204": "1204", "1\u2009204": "1204", "1\u202f204,5": "1204.5",
		"1,234,567.8": "1234567.8", "r = -.31": "-0.31", "p=.03": "0.03", "5mg": "5", "25 kg/m²": "25", "12-week": "12", "(n = 120)": "120", "~40": "40", "approx. 7": "7",
		"9007199254740993": "9007199254740993", "3 m/s": "3", "120 overall": "120",
	} {
		expect(t, Number, text, want)
	}
	expect(t, Integer, "3000000000", "3000000000")
	expect(t, Integer, "12.0", "12")
}

func TestNumbersThatDoNot(t *testing.T) {
	for _, text := range []string{
		"1,5", "12,50", "1.2.3", "120 (60 per arm)", "10-12", "3/4", "3 million", "12k", "2.5 bn", "< .05", "≥ 18", "COVID-19", "Inf", "-Inf", "1e999",
		"< 0,05", "1 204", "10–12", "10²", "1½", "65+", "over 65", "at least 3", "18 or older", "H1", "- 5", "-$5", "1.234,5", "two groups of 60", "5M", "3万", "±2", "many", "(0.38)", "#DIV/0!", ",5",
	} {
		expect(t, Number, text, unknown)
		expect(t, Integer, text, unknown)
	}
	expect(t, Integer, "12.5", unknown)
	expect(t, Integer, "1.000", unknown)
	for fieldType, number := range map[Type]float64{Integer: 12.5, Number: math.Inf(1)} {
		if got := shown(fieldType, data.NumberValue(number)); got != unknown {
			t.Errorf("%v as %s is %q", number, fieldType, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"1,204", "n = 120", "“a.”", "\"", "−0,5", "1e+", "\u202c", "Not  given."} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		for _, fieldType := range allTypes {
			got := shown(fieldType, data.TextValue(text))
			if got == "" {
				t.Fatalf("%q as %s is shown as nothing", text, fieldType)
			}
			if again := shown(Number, data.TextValue(got)); fieldType.Numeric() && got != unknown && again != got {
				t.Fatalf("%q as %s is %q, which reads as %q", text, fieldType, got, again)
			}
		}
		if !SameButPunctuation(text, text) || SameButRounding(text, text) {
			t.Fatalf("%q differs from itself", text)
		}
	})
}

func TestPlacesAndDatesAreNoValues(t *testing.T) {
	for _, text := range []string{"NR (p. 4)", "see Table 2", "n/a (Fig 1)", "see p. 12", "Table 2", "3-Apr", "03. Apr", "01. Mai", "min. 18", "18 years+"} {
		expect(t, Number, text, unknown)
	}
	for text, want := range map[string]string{"30 min": "30", "p = .03": "0.03", "p .03": "0.03", "3 decades": "3", "4 tablets": "4", "vitamin 5": "5", "Na 140": "140"} {
		expect(t, Number, text, want)
	}
}

func TestLongStringsFoldAsShortOnesDo(t *testing.T) {
	for at := range 20 {
		start := strings.Repeat("Z", at+1)
		for middle, want := range map[string]string{" ": " ", "  ": " ", "\t": " ", "@[`{AZ": "@[`{az", "É": "é"} {
			expect(t, String, start+middle+"Tail end", strings.ToLower(start)+want+"tail end")
		}
	}
}
