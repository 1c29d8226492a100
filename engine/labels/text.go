// Package labels decides when two cells are the same label, and puts the labels in order.
package labels

import (
	"encoding/binary"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"hragree/engine/data"
)

// IsInvisible tells a direction or zero-width mark.
func IsInvisible(r rune) bool {
	return r >= 0x200b && r <= 0x200f || r == 0x2060 || r == 0xfeff || r == 0xad || unicode.Is(unicode.Bidi_Control, r)
}

// IsASCII tells whether text needs no Unicode rules.
func IsASCII(text string) bool {
	var seen uint64
	if len(text) >= 8 {
		seen = binary.LittleEndian.Uint64([]byte(text[len(text)-8:]))
		for ; len(text) >= 8; text = text[8:] {
			seen |= binary.LittleEndian.Uint64([]byte(text[:8]))
		}
		text = ""
	}
	for i := range len(text) {
		seen |= uint64(text[i])
	}
	return seen&0x8080808080808080 == 0
}

// Clean trims space and invisible marks from the ends of text, and puts it in NFC.
func Clean(text string) string {
	if IsASCII(text) {
		return strings.TrimSpace(text)
	}
	return norm.NFC.String(strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || IsInvisible(r) }))
}

// Fold removes letter case.
func Fold(text string) string {
	if IsASCII(text) {
		return strings.ToLower(text)
	}
	return cases.Fold().String(text)
}

// SpellsMissing tells whether a clean text is some program's word for a gap.
func SpellsMissing(text string) bool {
	if len(text) > 4 {
		return false
	}
	switch strings.ToLower(text) {
	case "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", ".":
		return true
	}
	return false
}

// Key is the text by which a cell names an item, a coder or a document; it is empty for none.
// 7, 7.0, "7" and "7.0" are one key, but "007" and "1.10" are names and stay as written.
func Key(value data.Value) string {
	if value.Kind != data.Text {
		return value.String()
	}
	text := Clean(value.Text)
	if !strings.HasSuffix(text, "0") {
		return text
	}
	whole, zeros, hasPoint := strings.Cut(text, ".")
	if hasPoint && zeros != "" && strings.Trim(zeros, "0") == "" && whole != "" && strings.Trim(whole, "-0123456789") == "" {
		return whole
	}
	return text
}
