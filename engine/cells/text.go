package cells

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"hragree/engine/distinct"
	"hragree/engine/labels"
)

// NotReportedText is how a cell that reports nothing is shown.
const NotReportedText = "not reported"

// folder keeps its results in one buffer, and they last until that is emptied.
type folder struct{ folded []byte }

// asciiFolds maps a capital to its small letter, and any space to the plain one.
var asciiFolds = func() (folds [256]byte) {
	for c := range folds {
		if folds[c] = byte(c); c < utf8.RuneSelf {
			folds[c] = byte(plainQuoteOrSpace(unicode.ToLower(rune(c))))
		}
	}
	return folds
}()

// fold gives clean text the form in which strings are compared: without case, with plain quote marks and
// none around the whole, with single spaces, and with no final stop.
func (f *folder) fold(text string) string {
	if !labels.IsASCII(text) {
		text = strings.Map(plainQuoteOrSpace, labels.Fold(text))
	}
	start := len(f.folded)
	if cap(f.folded) < start+len(text) {
		f.folded, start = make([]byte, 0, 2*(start+len(text))), 0
	}
	f.folded = f.folded[:start+len(text)]
	folded := f.folded[start:]
	if !lowerPlain(folded, text) {
		size, previous := 0, byte(0)
		for i := range folded {
			c := asciiFolds[text[i]]
			if folded[size] = c; c != ' ' || previous != ' ' {
				size++
			}
			previous = c
		}
		folded = folded[:size]
	}
	text = trimStop(distinct.View(folded))
	if last := len(text) - 1; last > 0 && (text[0] == '"' || text[0] == '\'') && strings.IndexByte(text[1:], text[0]) == last-1 {
		text = trimStop(text[1:last])
	}
	return text
}

// lowerPlain lowers ASCII capitals eight at a time, and tells whether the text had nothing else to fold.
func lowerPlain(out []byte, text string) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	if len(text) < 8 {
		return false
	}
	// Words overlap by a byte, so that two spaces in a row always share one.
	for at := 0; ; at = min(at+7, len(text)-8) {
		word := binary.LittleEndian.Uint64([]byte(text[at : at+8]))
		from := func(least byte) uint64 { return (word + (0x80-uint64(least))*ones) & tops } // marks the bytes from least up
		if spaces := from(' '+1) ^ tops; word&tops|(from(' ')^tops)|spaces&(spaces<<8) != 0 {
			return false
		}
		binary.LittleEndian.PutUint64(out[at:], word|from('A')&^from('Z'+1)>>2)
		if at == len(text)-8 {
			return true
		}
	}
}

func trimStop(text string) string { return strings.TrimSpace(strings.TrimSuffix(text, ".")) }

func plainQuoteOrSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	switch r {
	case '‘', '’', '‚', '‛', '‹', '›', 'ʼ':
		return '\''
	case '“', '”', '„', '‟', '«', '»':
		return '"'
	}
	return r
}

func isDash(r rune) bool { return r == '−' || unicode.Is(unicode.Dash, r) }

// saysNothing tells whether a folded text says that the document does not report the field.
func saysNothing(folded string) bool {
	if len(folded) > len("not applicable ") || folded != "" && folded[0] >= '0' && folded[0] != '<' && folded[0] != 'n' && folded[0] < 0x80 {
		return false
	}
	switch word := strings.ReplaceAll(folded, " ", ""); word {
	case "", "na", "n/a", "n.a", "#n/a", "<na>", "nan", "nr", "n.r", "n/r", "null", "notreported", "notstated", "notspecified",
		"notmentioned", "notgiven", "notprovided", "notavailable", "notapplicable":
		return true
	default:
		runes := []rune(word)
		return len(runes) == 1 && isDash(runes[0])
	}
}

// SameButPunctuation tells whether two strings differ only in punctuation and spaces that carry no
// meaning. Signs, decimal points and a final dash, as in "ER-", do.
func SameButPunctuation(a, b string) bool { return essentials(a) == essentials(b) }

func essentials(text string) string {
	runes := []rune(" " + text + " ")
	var kept strings.Builder
	for i := 1; i < len(runes)-1; i++ {
		before, r, after := runes[i-1], runes[i], runes[i+1]
		switch {
		case isDash(r):
			if unicode.IsDigit(after) && !unicode.IsLetter(before) || !unicode.IsSpace(before) && !unicode.IsLetter(after) && !unicode.IsDigit(after) {
				kept.WriteByte('-')
			}
		case unicode.IsPunct(r) || unicode.IsSpace(r):
			if unicode.IsDigit(after) && (unicode.IsDigit(before) || r == '.') || r == '%' {
				kept.WriteRune(r)
			}
		default:
			kept.WriteRune(r)
		}
	}
	return kept.String()
}
