// Package fault holds the engine's error type and the phrases that messages share.
package fault

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Code tells a caller what kind of error it has.
type Code string

// The codes of docs/json.md.
const (
	BadSetting Code = "bad_setting"
	BadRequest Code = "bad_request"
	TooLarge   Code = "too_large"
	Cancelled  Code = "cancelled"
	Internal   Code = "internal"
)

// Error is every error that the engine returns.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	format  string
	args    []any
}

func (e *Error) Error() string { return e.Message }

// New formats an error.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), format: format, args: args}
}

// Setting formats an error about an argument or the data.
func Setting(format string, args ...any) error { return New(BadSetting, format, args...) }

// Choose returns the position of value among the choices of an argument.
func Choose(argument, value string, choices ...string) (int, error) {
	for i, choice := range choices {
		if choice == value {
			return i, nil
		}
	}
	return 0, Setting("`%s` is %s; it must be one of %s.", argument, Quote(value), List(choices))
}

// Quote shows a user's text in a message, cut to a readable length.
func Quote(text string) string {
	const longest = 80
	if cut := fmt.Sprintf("%.*s", longest, text); len(cut) < len(text) {
		text = cut + "..."
	}
	return strconv.Quote(text)
}

// List quotes the first few texts and counts the rest.
func List(texts []string) string {
	return ListOf(len(texts), func(i int) string { return texts[i] })
}

// ListOf is List for texts that are made on demand.
func ListOf(count int, text func(int) string) string {
	const most = 12
	shown := make([]string, min(count, most))
	for i := range shown {
		shown[i] = Quote(text(i))
	}
	if count > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), count-most)
	}
	return strings.Join(shown, ", ")
}

// Nearest returns the name that takes the fewest edits to become the wanted one.
func Nearest(wanted string, names []string) string {
	head := func(name string) string { return strings.ToLower(fmt.Sprintf("%.200s", name)) }
	nearest, fewest := "", -1
	for _, name := range names {
		if edits := levenshtein.ComputeDistance(head(wanted), head(name)); fewest < 0 || edits < fewest {
			nearest, fewest = name, edits
		}
	}
	return nearest
}
