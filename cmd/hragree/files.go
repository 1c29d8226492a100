package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"hragree/cmd/hragree/internal/clean"
	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine/fault"
	"hragree/engine/wire"
	"hragree/engine/work"
)

const standardInput = "-"

// call is one run of the program.
type call struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	progress       *progress

	files   fileFlags
	ratings ratingsFlags
	fields  extractionFlags
	output  outputFlags

	piped        []byte
	inputs       []os.FileInfo   // which no output may replace
	sheets       []*sheet.Sheet  // the data, in the order of the arguments
	labelColumns []*sheet.Column // of the ratings
}

// fileFlags say how to read the data. Those that are lists have one value for all the files, or one for each.
type fileFlags struct {
	worksheets, encodings, delimiters, decimals []string
	headerRows                                  []int
}

// entryOr returns an entry of a list, whose last one stands for all that follow.
func entryOr[T any](values []T, position int, otherwise T) T {
	if len(values) == 0 {
		return otherwise
	}
	return values[min(position, len(values)-1)]
}

func (f *fileFlags) check(files int) error {
	counts := []int{len(f.worksheets), len(f.encodings), len(f.delimiters), len(f.decimals), len(f.headerRows)}
	for i, name := range []string{"sheet", "encoding", "delimiter", "decimal", "header-row"} {
		if counts[i] > files {
			return fmt.Errorf("--%s is given %d times, for %d file(s)", name, counts[i], files)
		}
	}
	for _, decimal := range f.decimals {
		if _, err := fault.Choose("decimal", decimal, "point", "comma"); err != nil {
			return err
		}
	}
	for _, delimiter := range f.delimiters {
		if delimiter != "tab" && delimiter != `\t` && utf8.RuneCountInString(delimiter) != 1 {
			return fault.Setting("`delimiter` is %s; give one character, or tab.", fault.Quote(delimiter))
		}
	}
	return nil
}

func (f *fileFlags) decimal(position int) clean.Mark {
	return map[string]clean.Mark{"point": clean.Point, "comma": clean.Comma}[entryOr(f.decimals, position, "")]
}

// readSheet reads the next file of data.
func (c *call) readSheet(ctx context.Context, path string, options sheet.Options) (*sheet.Sheet, error) {
	position := len(c.sheets)
	options.Worksheet, options.Encoding = entryOr(c.files.worksheets, position, ""), entryOr(c.files.encodings, position, "")
	options.HeaderRow = entryOr(c.files.headerRows, position, sheet.FindHeader)
	switch delimiter := entryOr(c.files.delimiters, position, ""); delimiter {
	case "":
	case "tab", `\t`:
		options.Delimiter = '\t'
	default:
		options.Delimiter, _ = utf8.DecodeRuneInString(delimiter)
	}
	s, err := c.parse(ctx, path, options)
	if err == nil {
		c.sheets = append(c.sheets, s)
	}
	return s, err
}

func (c *call) parse(ctx context.Context, path string, options sheet.Options) (*sheet.Sheet, error) {
	content, err := c.readFile(path)
	if err != nil {
		return nil, err
	}
	return work.Run(ctx, func(job *work.Job) (*sheet.Sheet, error) { return sheet.Read(job, displayName(path), content, options) })
}

// readArgument reads a JSON file into an argument of the engine.
func (c *call) readArgument(ctx context.Context, path, argument string, target any) error {
	content, err := c.readFile(path)
	if err != nil {
		return err
	}
	text, err := sheet.Decode(displayName(path), content, "")
	if err != nil {
		return err
	}
	if err := wire.Decode(ctx, argument, string(text), target); err != nil {
		return sheet.ErrorAt(displayName(path), "%s", strings.Replace(err.Error(), "The request", "The file", 1))
	}
	return nil
}

func displayName(path string) string {
	if path == standardInput {
		return "standard input"
	}
	return path
}

func (c *call) readFile(path string) (content []byte, err error) {
	info := statOf(c.stdin)
	switch {
	case path != standardInput:
		info, _ = os.Stat(path)
		content, err = os.ReadFile(path)
	case c.piped == nil: // a workbook's two sheets may both come from it
		c.piped, err = io.ReadAll(c.stdin)
		fallthrough
	default:
		content = c.piped
	}
	if err != nil {
		return nil, fileError(displayName(path), "read", err)
	}
	if info != nil {
		c.inputs = append(c.inputs, info)
	}
	return content, nil
}

func fileError(path, verb string, err error) error {
	if detail := (*fs.PathError)(nil); errors.As(err, &detail) {
		err = detail.Err
	}
	return sheet.ErrorAt(path, "Cannot %s the file: %s.", verb, strings.TrimSuffix(err.Error(), "."))
}
