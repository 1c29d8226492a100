package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hragree/engine/fault"
)

// Decode returns a file's text in UTF-8, with "\n" at the ends of its lines. A byte-order mark
// overrides the encoding.
func Decode(file string, content []byte, encoding string) ([]byte, error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, ErrorAt("--encoding", "%s is not an encoding. Try windows-1252, utf-16le or shift_jis.", fault.Quote(encoding))
		}
		decoder = named.NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(decoder), content)
	if err != nil {
		return nil, ErrorAt(file, "%v", err)
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	line := func(at int) string { return fmt.Sprintf("%s, line %d", file, 1+bytes.Count(text[:at], []byte("\n"))) }
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return nil, ErrorAt(line(at), "There is a NUL character, which text does not have. Save the file as UTF-8, or give its --encoding, such as utf-16le.")
	}
	// A decoder writes U+FFFD for bytes that it cannot read, which could make two labels one.
	if !utf8.Valid(text) || encoding != "" && bytes.ContainsRune(text, utf8.RuneError) {
		return nil, ErrorAt(line(bytes.IndexRune(text, utf8.RuneError)), "The text is not valid %s. Save the file as UTF-8, or give its --encoding, such as windows-1252.", cmp.Or(encoding, "UTF-8"))
	}
	return text, nil
}
