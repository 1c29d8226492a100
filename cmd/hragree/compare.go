package main

import (
	"context"
	"slices"

	"hragree/cmd/hragree/internal/sheet"
	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
)

var comparedFlags = []string{"--a", "--b", "--reference"}

// compare passes the file through hr_ratings, which gives hr_compare's three columns every layout and a declared order.
func (c *call) compare(ctx context.Context, path string, names []string, positive string, request engine.CompareRequest) (engine.Result, error) {
	switch {
	case c.ratings.Layout == "wide" && c.ratings.Coder != nil:
		return nil, fault.Setting("`coder` is for the long layout here; `a`, `b` and `reference` name the columns of a wide file.")
	case c.ratings.Layout == "wide":
		c.ratings.Coder, c.ratings.coderFlags = names, comparedFlags
	}
	f, err := c.readRatings(ctx, path, labelsAt(request.Level, positive))
	if err != nil {
		return nil, err
	}
	read, err := engine.Ratings(ctx, f.request)
	if err != nil {
		return nil, err
	}
	columns, err := codersColumns(read, names)
	if err != nil {
		return nil, err
	}
	request.First, request.Second, request.Reference, request.Positive = columns[0], columns[1], columns[2], f.labels.Label(positive)
	result, err := engine.Compare(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, note := range read.Notes {
		result.Note("%s", note)
	}
	return result, nil
}

// codersColumns spreads three coders' labels over a row per item.
func codersColumns(read *engine.RatingsResult, names []string) ([]data.Column, error) {
	if len(read.Coders) == 0 {
		return nil, fault.Setting("A comparison needs to know who gave each label: a wide file, or a long one with `coder`.")
	}
	if err := data.CheckSize(int(min(read.N, data.MostLabels)) * len(names)); err != nil {
		return nil, err
	}
	columns, coders := make([]data.Column, len(names)), make([]int32, len(names))
	for j, name := range names {
		at := slices.Index(read.Coders, name)
		if at < 0 {
			at = slices.IndexFunc(read.Coders, func(coder string) bool { return sheet.NameKey(coder) == sheet.NameKey(name) })
		}
		if at < 0 || slices.Contains(coders[:j], int32(at)) {
			return nil, fault.Setting("%s is %s; give three different coders of %s.", comparedFlags[j], fault.Quote(name), fault.List(read.Coders))
		}
		coders[j] = int32(at)
		columns[j] = data.Column{Codes: make([]int32, 0, read.N), Values: read.Categories.Values, Factor: read.Order == labels.Categories}
	}
	first := 0
	for item, size := range read.Items.Size {
		times := int64(1)
		if read.Items.Count != nil {
			times = read.Items.Count[item]
		}
		for j, coder := range coders {
			code := data.Missing
			if at := slices.Index(read.Labels.Coder[first:][:size], coder); at >= 0 {
				code = read.Categories.Codes[read.Labels.Label[first+at]]
			}
			for range times {
				columns[j].Codes = append(columns[j].Codes, code)
			}
		}
		first += int(size)
	}
	return columns, nil
}
