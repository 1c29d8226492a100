package clean

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

// spellings gives a word that people typed in several ways one spelling: the declared one, or else the commonest.
type spellings struct {
	keepCase bool
	declared map[string]bool
	counts   map[string]int
	seen     []string          // in order, so that a tie goes one way
	chosen   map[string]string // by key; empty where two declared words have the key
}

func newSpellings(keepCase bool, declared []string) *spellings {
	s := &spellings{keepCase: keepCase, declared: map[string]bool{}, counts: map[string]int{}, chosen: map[string]string{}}
	for _, word := range declared {
		word = labels.Clean(word)
		s.declared[word] = true
		if _, taken := s.chosen[s.key(word)]; taken {
			s.chosen[s.key(word)] = ""
		} else {
			s.chosen[s.key(word)] = word
		}
	}
	return s
}

// key leaves out extra spaces and, unless case is kept, letter case, full-width forms and a stop after a word.
func (s *spellings) key(word string) string {
	word = strings.Join(strings.Fields(word), " ")
	if s.keepCase {
		return word
	}
	stem := strings.TrimSuffix(word, ".")
	if last, _ := utf8.DecodeLastRuneInString(stem); unicode.IsLetter(last) {
		word = stem
	}
	return labels.Fold(width.Fold.String(word))
}

func (s *spellings) isDeclared(word string) bool {
	_, ok := s.chosen[s.key(word)]
	return ok && len(s.declared) > 0 && (s.declared[word] || s.declared[s.chosen[s.key(word)]])
}

func (s *spellings) observe(word string, times int) {
	if _, ok := s.counts[word]; !ok {
		s.seen = append(s.seen, word)
	}
	s.counts[word] += times
}

// settle chooses the spellings, and notes the words that change.
func (s *spellings) settle(file *sheet.Sheet, noun string) {
	for _, word := range s.seen {
		key := s.key(word)
		if best, ok := s.chosen[key]; !ok || best != "" && !s.declared[best] && s.counts[word] > s.counts[best] {
			s.chosen[key] = word
		}
	}
	var changed []string
	for _, word := range s.seen {
		if s.of(word) != word {
			changed = append(changed, word)
		}
	}
	if changed == nil {
		return
	}
	advice := " --keep-case keeps them apart."
	if s.keepCase {
		advice = ""
	}
	file.Note("%d spelling(s) of a %s are read as another, such as %s as %s.%s", len(changed), noun, fault.Quote(changed[0]), fault.Quote(s.of(changed[0])), advice)
}

func (s *spellings) of(word string) string {
	if chosen := s.chosen[s.key(word)]; chosen != "" && !s.declared[word] {
		return chosen
	}
	return word
}
