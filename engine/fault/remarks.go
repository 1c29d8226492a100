package fault

import (
	"fmt"
	"slices"
)

// Remarks are what a result says beside its numbers. Hosts raise the warnings as their own.
type Remarks struct {
	Notes    []string `json:"notes"`
	Warnings []string `json:"warnings"`
}

// Note adds a note, once.
func (r *Remarks) Note(format string, args ...any) { r.Notes = addOnce(r.Notes, format, args) }

// Warn adds a warning, once.
func (r *Remarks) Warn(format string, args ...any) { r.Warnings = addOnce(r.Warnings, format, args) }

// Include adds the remarks of an earlier step.
func (r *Remarks) Include(earlier Remarks) {
	r.Notes = slices.Concat(r.Notes, earlier.Notes)
	r.Warnings = slices.Concat(r.Warnings, earlier.Warnings)
}

func addOnce(texts []string, format string, args []any) []string {
	text := fmt.Sprintf(format, args...)
	if slices.Contains(texts, text) {
		return texts
	}
	return append(slices.Clip(texts), text)
}
