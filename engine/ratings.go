package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/ratings"
	"hragree/engine/report"
	"hragree/engine/work"
)

// RatingsRequest holds the arguments of hr_ratings. Its zero members are the defaults.
type RatingsRequest = ratings.Spec

// RatingsResult is ratings as plain data, whatever their layout was.
type RatingsResult struct {
	Header
	Layout string   `json:"layout"`
	N      int64    `json:"n"`
	Coders []string `json:"coders"` // empty where they are not known
	// The labels in order: numbers, where each is just its number, or else texts.
	Categories  *data.Column `json:"categories"`
	Order       labels.Order `json:"order"`
	OrderDoubts string       `json:"order_doubts"`
	Sets        bool         `json:"sets"`
	Items       ItemTable    `json:"items"`
	Labels      LabelTable   `json:"labels"`
	fault.Remarks
}

// ItemTable has a row per item, which owns the next Size rows of the LabelTable.
type ItemTable struct {
	data.Columnar
	ID    *data.Column `json:"item,omitempty"`
	Size  []int32      `json:"size"`
	Count []int64      `json:"count,omitempty"`
}

// LabelTable holds positions, from 0, in Coders and Categories.
type LabelTable struct {
	data.Columnar
	Coder []int32 `json:"coder,omitempty"`
	Label []int32 `json:"label"`
	Times []int32 `json:"times,omitempty"`
}

// Ratings reads ratings in any layout, for use in the other operations.
func Ratings(ctx context.Context, request RatingsRequest) (*RatingsResult, error) {
	return work.Run(ctx, func(job *work.Job) (*RatingsResult, error) {
		r, err := ratings.Read(job, request, ratings.Use{Argument: "data"})
		if err != nil {
			return nil, err
		}
		categories := data.Listing(data.Values{Numbers: r.Scale.Numbers})
		if r.Scale.Names != nil {
			categories = data.TextColumn(r.Scale.Names...)
		}
		result := &RatingsResult{
			Header: header("hr_ratings"), Layout: cmp.Or(request.Layout, "wide"), N: r.Total(), Coders: r.Coders,
			Categories: &categories, Order: r.Scale.Order, OrderDoubts: r.Scale.Unclear, Sets: r.Scale.Sets,
			Items:  ItemTable{ID: r.IDs, Size: make([]int32, r.Len()), Count: r.Count},
			Labels: LabelTable{Coder: r.Coder, Label: r.Label, Times: r.Times}, Remarks: r.Remarks,
		}
		for item := range result.Items.Size {
			result.Items.Size[item] = r.Start[item+1] - r.Start[item]
		}
		return result, nil
	})
}

func (s *RatingsResult) ratings(job *work.Job) (*ratings.Ratings, error) {
	r := &ratings.Ratings{
		Scale: labels.Scale{Order: s.Order, Unclear: s.OrderDoubts, Sets: s.Sets},
		Start: make([]int32, len(s.Items.Size)+1), Count: s.Items.Count, IDs: s.Items.ID,
		Label: s.Labels.Label, Coder: s.Labels.Coder, Times: s.Labels.Times, Remarks: s.Remarks,
	}
	if len(s.Coders) > 0 {
		r.Coders = s.Coders
	}
	for item, size := range s.Items.Size {
		r.Start[item+1] = r.Start[item] + size
	}
	switch {
	case s.Categories == nil || slices.Contains(s.Categories.Codes, data.Missing):
		return nil, ratings.Damaged()
	case s.Categories.Values.AllNumbers() && !s.Sets:
		r.Scale.Numbers = distinct.Pick(s.Categories.Values.Numbers, s.Categories.Codes)
	default:
		r.Scale.Names = s.Categories.Strings()
		r.Scale.Numbers = labels.NumbersOf(r.Scale.Names)
	}
	return r, r.Check(job)
}

func (s *RatingsResult) print(page *report.Page) error {
	r, err := s.ratings(work.Background())
	if err != nil {
		return err
	}
	given := 0.0
	for item := range r.Len() {
		given += float64(r.Size(item)) * float64(r.CountOf(item))
	}
	page.Line(fmt.Sprintf("<hr_ratings> %s layout, %d item(s), %s label(s)", s.Layout, s.N, spell(given)))
	page.Line("")
	if r.Coders == nil {
		page.Line("Coders: not known.")
	} else {
		page.Line(fmt.Sprintf("Coders: %s.", fault.List(r.Coders)))
	}
	page.Line(fmt.Sprintf("Categories: %s.", r.Scale.Sequence()))
	printRemarks(page, s.Remarks)
	return nil
}
