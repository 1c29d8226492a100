package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"hragree/cmd/hragree/internal/export"
	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/stat"
)

var cellsHeader = []string{"document", "field", "x", "y", "kind"}

func checkExportName(path string) error {
	if path != "" && !slices.Contains(export.Extensions, export.Extension(path)) {
		return fault.Setting("`disagreements` is %s; give a file name that ends in .csv or .xlsx.", fault.Quote(path))
	}
	return nil
}

// writeCells serves --disagreements for an extraction.
func (c *call) writeCells(ctx context.Context, extraction *engine.ExtractResult) error {
	if c.output.disagreements == "" {
		return nil
	}
	diagnosis, err := engine.Diagnose(ctx, engine.DiagnoseRequest{Ratings: engine.Input{Result: extraction}, Level: stat.Nominal})
	if err != nil {
		return err
	}
	table := export.Table{Header: cellsHeader}
	for _, cell := range diagnosis.Cells {
		var row []data.Value
		for _, text := range []string{cell.Document, cell.Field, cell.X, cell.Y, cell.Kind} {
			row = append(row, data.TextValue(text))
		}
		table.Rows = append(table.Rows, row)
	}
	return c.write(ctx, table)
}

// writeItems serves --disagreements for ratings. Items that have no ids go by their rows in the file.
func (c *call) writeItems(ctx context.Context, f *ratingsFile, level stat.Level) error {
	if c.output.disagreements == "" {
		return nil
	}
	request, table := f.request, export.Table{Header: []string{"item", "disagreement", "labels"}}
	if request.Item == "" && request.Layout != "table" {
		numbers := make([]float64, len(f.Rows))
		for i, row := range f.Rows {
			numbers[i] = float64(row)
		}
		request.Data.RowNames, table.Header[0] = data.NumberColumn(numbers), "row"
	}
	diagnosis, err := engine.Diagnose(ctx, engine.DiagnoseRequest{Ratings: engine.Input{Spec: &request}, Level: level})
	if err != nil {
		return err
	}
	items := diagnosis.Items
	if items.Count != nil {
		table.Header = append(table.Header, "count")
	}
	for i, disagreement := range items.Disagreement {
		if disagreement <= 0 {
			break
		}
		row := []data.Value{data.TextValue(items.Item.At(i).String()), data.NumberValue(disagreement), items.Labels.At(i)}
		if items.Count != nil {
			row = append(row, data.NumberValue(float64(items.Count[i])))
		}
		table.Rows = append(table.Rows, row)
	}
	return c.write(ctx, table)
}

// write replaces an earlier list of disagreements, but no input and no other file: not even such a
// list, once it has a column of decisions.
func (c *call) write(ctx context.Context, table export.Table) error {
	path := c.output.disagreements
	if existing, err := os.Stat(path); err == nil {
		if slices.ContainsFunc(c.inputs, func(input os.FileInfo) bool { return os.SameFile(input, existing) }) {
			return sheet.ErrorAt(path, "--disagreements names an input file, which it would overwrite. Give another name.")
		}
		if !existing.Mode().IsRegular() || existing.Size() > 0 && !c.isEarlierList(ctx, path, table.Header) {
			return sheet.ErrorAt(path, "The file exists, and holds something other than the columns %s. Remove it, or give another name to --disagreements.", fault.List(table.Header))
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return fileError(c.output.disagreements, "write", err)
		}
	}
	if err := export.Write(ctx, path, table); err != nil {
		return fileError(c.output.disagreements, "write", err)
	}
	return nil
}

func (c *call) isEarlierList(ctx context.Context, path string, header []string) bool {
	s, err := c.parse(ctx, path, sheet.Options{HeaderRow: sheet.NoHeader})
	return err == nil && slices.EqualFunc(s.Columns, header, func(column *sheet.Column, name string) bool { return column.Text(0) == name })
}
