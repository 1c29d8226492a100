package ratings

import (
	"slices"

	"hragree/engine/distinct"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// FromPairs builds two coders' ratings from codes on a scale. A pair with a code that is not on the
// scale, such as data.Missing, is left out.
func FromPairs(scale labels.Scale, x, y []int32) *Ratings {
	r := &Ratings{Scale: scale}
	for item, first := range x {
		if max(uint32(first), uint32(y[item])) < uint32(scale.Len()) {
			r.addPair(first, y[item], 1)
		}
	}
	return r.asPairs()
}

// FromCells builds two coders' ratings from their count table.
func FromCells(scale labels.Scale, count func(x, y int32) int64) *Ratings {
	r := &Ratings{Scale: scale}
	for x := range int32(scale.Len()) {
		for y := range int32(scale.Len()) {
			r.addPair(x, y, count(x, y))
		}
	}
	return r.asPairs()
}

func (r *Ratings) asPairs() *Ratings {
	r.Coders = []string{"x", "y"}
	r.Start, r.Coder = make([]int32, len(r.Count)+1), slices.Repeat([]int32{0, 1}, len(r.Count))
	for item := range r.Start {
		r.Start[item] = int32(2 * item)
	}
	return r
}

func (r *Ratings) addPair(first, second int32, count int64) {
	if count > 0 {
		r.Label, r.Count = append(r.Label, first, second), append(r.Count, count)
	}
}

// tallyApart is Tallies for pairs on so many labels that looking for equal ones does not pay.
func (r *Ratings) tallyApart(job *work.Job, tallies *Ratings) Patterns {
	label, times, start, size := make([]int32, len(r.Label)), make([]int32, len(r.Label)), make([]int32, r.Len()+1), 0
	for item := range r.Len() {
		job.Tick(item)
		first, second := r.Label[2*item], r.Label[2*item+1]
		differ := work.OneIf[int](first != second)
		label[size], label[size+1], times[size], times[size+1] = min(first, second), max(first, second), int32(2-differ), 1
		size += 1 + differ
		start[item+1] = int32(size)
	}
	tallies.Start, tallies.Label, tallies.Times, tallies.Count = start, label[:size], times[:size], r.Count
	if r.Count == nil {
		tallies.Count = slices.Repeat([]int64{1}, r.Len())
	}
	return Patterns{Ratings: tallies, Source: r, Of: distinct.Sequence(r.Len())}
}
