package main

import (
	"context"
	"os"
	"slices"

	"hragree/cmd/hragree/internal/clean"
	"hragree/cmd/hragree/internal/export"
	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/stat"
)

// readWeights takes a name, or a file with a matrix whose first column names its rows. Spell gives a
// label the spelling that the ratings have.
func (c *call) readWeights(ctx context.Context, given string, spell func(string) data.Value) (weights engine.Weights, err error) {
	if _, err := os.Stat(given); slices.Contains(stat.WeightNames, given) || err != nil && export.Extension(given) == "" {
		return engine.Weights{Name: given}, nil
	}
	if export.Extension(given) == ".json" {
		err = c.readArgument(ctx, given, "weights", &weights)
		return weights, err
	}
	s, err := c.parse(ctx, given, sheet.Options{HeaderRow: sheet.FindHeader})
	if err != nil {
		return weights, err
	}
	cleaned, err := clean.Counts(s, s.Columns[1:], c.files.decimal(0))
	if err != nil {
		return weights, err
	}
	rows := s.Columns[0].Strings()
	for i, name := range rows {
		rows[i] = spell(name).String()
	}
	matrix := data.Table{RowNames: data.TextColumn(rows...)}
	for j, column := range cleaned {
		matrix.Names, matrix.Columns = append(matrix.Names, spell(s.Columns[1+j].Name).String()), append(matrix.Columns, column)
	}
	return engine.Weights{Matrix: &matrix}, nil
}
