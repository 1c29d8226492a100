// Package hragree tells Go programs the version. The engine is in hragree/engine.
package hragree

import (
	_ "embed"
	"strings"
)

// R needs the version as a literal in this file, so everything else reads it from there.
//
//go:embed bindings/R/DESCRIPTION
var description string

// Version returns the version as "major.minor.patch".
func Version() string {
	_, rest, _ := strings.Cut(description, "\nVersion:")
	return strings.Fields(rest)[0]
}
