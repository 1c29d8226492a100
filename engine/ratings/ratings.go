// Package ratings turns every layout of input into one sparse form, and that into counted patterns.
package ratings

import (
	"math"
	"slices"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// Ratings are items in input order, each with its entries: the labels that it was given.
type Ratings struct {
	Scale  labels.Scale
	Coders []string // nil where nobody knows who gave which label

	Start []int32      // item i has the entries from Start[i] to Start[i+1]
	Count []int64      // how many equal items each stands for, at least 1; nil for one each
	IDs   *data.Column // nil where the items go by their row numbers

	Label []int32
	Coder []int32 // ascending within an item; nil without Coders
	Times []int32 // how many coders gave the label, at least 1; nil for one each, and with Coders

	fault.Remarks
}

// Len is the number of items, before their counts.
func (r *Ratings) Len() int { return len(r.Start) - 1 }

// CountOf is the number of equal items that one stands for.
func (r *Ratings) CountOf(item int) int64 { return countAt(r.Count, item) }

// TimesOf is the number of labels that an entry stands for.
func (r *Ratings) TimesOf(entry int32) int32 {
	if r.Times == nil {
		return 1
	}
	return r.Times[entry]
}

// Size is the number of labels that an item has.
func (r *Ratings) Size(item int) int {
	from, to := r.Start[item], r.Start[item+1]
	if r.Times == nil {
		return int(to - from)
	}
	size := 0
	for _, times := range r.Times[from:to] {
		size += int(times)
	}
	return size
}

// MostLabels is the size of the largest item.
func (r *Ratings) MostLabels() int {
	most := 0
	for item := range r.Len() {
		most = max(most, r.Size(item))
	}
	return most
}

// Total is the number of items, with their counts.
func (r *Ratings) Total() int64 {
	if r.Count == nil {
		return int64(r.Len())
	}
	var total int64
	for _, count := range r.Count {
		total += count
	}
	return total
}

// Weights is Count as floats.
func (r *Ratings) Weights() []float64 {
	if r.Count == nil {
		return slices.Repeat([]float64{1}, r.Len())
	}
	weights := make([]float64, len(r.Count))
	for item, count := range r.Count {
		weights[item] = float64(count)
	}
	return weights
}

// Pick returns the given items, in that order, without their ids.
func (r *Ratings) Pick(job *work.Job, items []int32) *Ratings {
	picked := *r
	picked.IDs, picked.Count = nil, distinct.Pick(r.Count, items)
	picked.Start = make([]int32, len(items)+1)
	origins := make([]int32, len(items))
	job.Ranges(len(items), 5, func(from, to int) {
		for i, item := range items[from:to] {
			origins[from+i], picked.Start[from+i+1] = r.Start[item], r.Start[item+1]-r.Start[item]
		}
	})
	for i := range items {
		picked.Start[i+1] += picked.Start[i]
	}
	// With every entry's source listed, each list moves in one short loop, whose cache misses overlap.
	sources := make([]int32, picked.Start[len(items)])
	job.Ranges(len(items), 5, func(from, to int) {
		for i := from; i < to; i++ {
			for entry := picked.Start[i]; entry < picked.Start[i+1]; entry++ {
				sources[entry] = origins[i] + entry - picked.Start[i]
			}
		}
	})
	for _, entries := range []*[]int32{&picked.Label, &picked.Coder, &picked.Times} {
		all := *entries
		if all == nil {
			continue
		}
		kept := make([]int32, len(sources))
		job.Ranges(len(sources), 2, func(from, to int) {
			for i, source := range sources[from:to] {
				kept[from+i] = all[source]
			}
		})
		*entries = kept
	}
	return &picked
}

// WithAtLeast returns the items that have that many labels, and the number of the others.
func (r *Ratings) WithAtLeast(job *work.Job, least int) (kept *Ratings, dropped int64) {
	return r.WithSizes(job, least, math.MaxInt)
}

// WithSizes returns the items that have from least to most labels, and the number of the others.
func (r *Ratings) WithSizes(job *work.Job, least, most int) (kept *Ratings, dropped int64) {
	fits := func(item int) bool { size := r.Size(item); return size >= least && size <= most }
	for item := range r.Len() {
		job.Tick(item)
		if !fits(item) {
			dropped += r.CountOf(item)
		}
	}
	if dropped == 0 {
		return r, 0
	}
	items := make([]int32, 0, r.Len())
	for item := range r.Len() {
		job.Tick(item)
		if fits(item) {
			items = append(items, int32(item))
		}
	}
	return r.pickWithIDs(job, items), dropped
}

func (r *Ratings) pickWithIDs(job *work.Job, items []int32) *Ratings {
	picked, ids := r.Pick(job, items), r.IDsOf(items)
	picked.IDs = &ids
	return picked
}

// IDsOf names items by their ids, or by their row numbers where they have none.
func (r *Ratings) IDsOf(items []int32) data.Column {
	if r.IDs != nil {
		return data.Column{Codes: distinct.Pick(r.IDs.Codes, items), Values: r.IDs.Values}
	}
	numbers := make([]float64, len(items))
	for i, item := range items {
		numbers[i] = float64(item + 1)
	}
	return data.Listing(data.Values{Numbers: numbers})
}

// Only keeps two coders' labels, of items that every coder has labelled.
func (r *Ratings) Only(first, second int32) *Ratings {
	pair := &Ratings{Scale: r.Scale, Count: r.Count, Start: []int32{0}}
	for _, start := range r.Start[:r.Len()] {
		pair.Label = append(pair.Label, r.Label[start+first], r.Label[start+second])
		pair.Start = append(pair.Start, int32(len(pair.Label)))
	}
	return pair
}

// Without leaves out one coder's labels.
func (r *Ratings) Without(coder int32) *Ratings {
	rest := &Ratings{Scale: r.Scale, Count: r.Count, Start: make([]int32, r.Len()+1)}
	for item := range r.Len() {
		for entry := r.Start[item]; entry < r.Start[item+1]; entry++ {
			if r.Coder[entry] != coder {
				rest.Label = append(rest.Label, r.Label[entry])
			}
		}
		rest.Start[item+1] = int32(len(rest.Label))
	}
	return rest
}

// UsedLabels marks the labels that some item has.
func (r *Ratings) UsedLabels(job *work.Job) []bool {
	used := make([]bool, r.Scale.Len())
	for rest := r.Label; len(rest) > 0 && slices.Contains(used, false); {
		for _, label := range work.Next(job, &rest) {
			used[label] = true
		}
	}
	return used
}

// KeepLabels narrows the scale to the marked labels, which include the used ones.
func (r *Ratings) KeepLabels(job *work.Job, marked []bool) *Ratings {
	if !slices.Contains(marked, false) {
		return r
	}
	return r.on(r.Scale.Keep(job, marked))
}

// Sorted puts the labels in sorted order, whatever order was declared.
func (r *Ratings) Sorted(job *work.Job) *Ratings {
	scale := r.Scale
	scale.Order, scale.Unclear = labels.Sorted, ""
	return r.on(scale.Keep(job, slices.Repeat([]bool{true}, scale.Len())))
}

func (r *Ratings) on(scale labels.Scale, recode []int32) *Ratings {
	moved := *r
	moved.Scale, moved.Label = scale, distinct.Pick(recode, r.Label)
	return &moved
}

// Check refuses ratings that break the rules above, which only edited or damaged ones do.
func (r *Ratings) Check(job *work.Job) error {
	entries := len(r.Label)
	sound := int(r.Start[r.Len()]) == entries && slices.IsSorted(r.Start) &&
		(r.Count == nil || len(r.Count) == r.Len()) && (r.IDs == nil || r.IDs.Len() == r.Len()) &&
		(r.Coders == nil && r.Coder == nil || len(r.Coder) == entries && r.Times == nil) &&
		(r.Times == nil || len(r.Times) == entries)
	sound = sound && !slices.ContainsFunc(r.Times, func(times int32) bool { return times < 1 }) &&
		allBelow(job, r.Label, r.Scale.Len()) && allBelow(job, r.Coder, len(r.Coders)) && r.codersAscend(job)
	var total int64
	for item := 0; sound && (r.Count != nil || r.Times != nil) && item < r.Len(); item++ {
		job.Tick(item)
		total += min(r.CountOf(item), MostItems+1)
		sound = r.CountOf(item) > 0 && total <= MostItems && r.Size(item) <= data.MostLabels
	}
	if !sound {
		return Damaged()
	}
	return nil
}

func allBelow(job *work.Job, codes []int32, limit int) bool {
	var outside int32
	for len(codes) > 0 {
		for _, code := range work.Next(job, &codes) {
			outside |= code | (int32(limit-1) - code)
		}
	}
	return outside >= 0
}

// codersAscend looks at the places where a coder is not above the one before; each must begin an item.
func (r *Ratings) codersAscend(job *work.Job) bool {
	if len(r.Coder) == 0 {
		return true
	}
	falls, previous := 0, int32(math.MaxInt32)
	for rest := r.Coder; len(rest) > 0; {
		for _, coder := range work.Next(job, &rest) {
			falls, previous = falls+work.Below(uint32(coder), uint32(previous)+1), coder
		}
	}
	for item, start := range r.Start[:r.Len()] {
		if start < r.Start[item+1] && (start == 0 || r.Coder[start] <= r.Coder[start-1]) {
			falls--
		}
	}
	return falls == 0
}

// Damaged is the error for stored ratings whose parts do not fit.
func Damaged() error {
	return fault.Setting("The members of these ratings do not fit together. Make them again with hr_ratings(), and do not edit its value.")
}
