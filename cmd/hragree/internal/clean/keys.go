package clean

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine/data"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// Keys reads a column of ids. They are numbers only if that loses nothing, so 007 and 1.10 stay as
// written, and NA is a name like any other.
func Keys(column *sheet.Column) data.Column {
	const mostDigits = 15
	numbers := make([]float64, column.Values.Len())
	for i, used := range column.Used() {
		if !used {
			continue
		}
		text := strings.TrimSpace(column.Values.Texts.At(i))
		number, err := strconv.Atoi(text)
		if err != nil || len(text) > mostDigits || text[0] < '1' && text != "0" {
			return column.Column
		}
		numbers[i] = float64(number)
	}
	return data.Column{Codes: column.Codes, Values: data.Values{Numbers: numbers}}
}

// AllDiffer tells that no id is there twice; it may miss that where two hashes collide. A filter of bits
// sets most ids aside, since a table of them all would not fit the cache.
func AllDiffer(job *work.Job, column *sheet.Column) bool {
	hashes := make([]uint64, column.Len())
	texts := &column.Values.Texts
	areKeys := !slices.ContainsFunc(texts.Bytes, func(b byte) bool { return b <= ' ' || b == '.' || b >= utf8.RuneSelf })
	job.Ranges(len(hashes), 30, func(from, to int) {
		for row := from; row < to; row++ {
			if code := int(column.Codes[row]); code >= 0 && areKeys {
				hashes[row] = xxh3.HashString(texts.At(code))
			} else {
				hashes[row] = xxh3.HashString(labels.Key(column.At(row)))
			}
		}
	})
	words := uint64(1) << bits.Len(uint(len(hashes)/8))
	once, twice := make([]uint64, words), make([]uint64, words)
	place := func(hash uint64) (word, bit uint64) { return hash >> 6 & (words - 1), 1 << (hash & 63) }
	for _, hash := range hashes {
		word, bit := place(hash)
		twice[word] |= once[word] & bit
		once[word] |= bit
	}
	suspects := slices.DeleteFunc(hashes, func(hash uint64) bool {
		word, bit := place(hash)
		return twice[word]&bit == 0
	})
	slices.Sort(suspects)
	return len(slices.Compact(suspects)) == len(suspects)
}

// Coders reads the column of a long file that names the coders, in which "Ann" and "ann" are one.
func Coders(s *sheet.Sheet, column *sheet.Column, keepCase bool) (data.Column, error) {
	if numbered := Keys(column); numbered.Values.AllNumbers() {
		return numbered, nil
	}
	column.Compact()
	texts, counts, err := textsOf(s, column)
	if err != nil {
		return data.Column{}, err
	}
	words := newSpellings(keepCase, nil)
	for i, count := range counts {
		if count > 0 {
			words.observe(texts[i], count)
		}
	}
	words.settle(s, "coder")
	values := make([]data.Value, len(texts))
	for i, text := range texts {
		if text != "" {
			values[i] = data.TextValue(words.of(text))
		}
	}
	return recoded(column, values), nil
}

// IsNumeric tells whether every cell of a column is a number or blank.
func IsNumeric(column *sheet.Column) bool {
	for i, used := range column.Used() {
		if _, ok := parseNumeral(labels.Clean(column.Values.Texts.At(i))); used && !ok {
			return false
		}
	}
	return true
}
