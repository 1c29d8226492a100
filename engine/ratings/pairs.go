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

// TallyPairs is the Tallies of FromPairs. Above OrderedItems it skips the items, and gives no Source.
func TallyPairs(job *work.Job, scale labels.Scale, x, y []int32) Patterns {
	var tallies *Ratings
	switch k := scale.Len(); {
	case len(x) <= OrderedItems:
	case k*k < len(x):
		cells := countPairs(uint32(k), x, y)
		tallies = FromCells(scale, func(x, y int32) int64 { return int64(cells[int(x)*(k+1)+int(y)]) }).Tallies(job).Ratings
	default:
		tallies = tallyAgreeing(job, scale, x, y)
	}
	if tallies == nil || tallies.Total() <= OrderedItems {
		return FromPairs(scale, x, y).Tallies(job)
	}
	return Patterns{Ratings: tallies}
}

// countPairs has one more row and column for the codes that are not on the scale.
func countPairs(k uint32, x, y []int32) []int32 {
	cells := make([]int32, (k+1)*(k+1))
	for item, second := range y[:len(x)] {
		cells[work.Least(uint32(x[item]), k)*(k+1)+work.Least(uint32(second), k)]++
	}
	return cells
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

// tallyAgreeing lists the pairs that differ, and then those that agree, counted by their label.
func tallyAgreeing(job *work.Job, scale labels.Scale, x, y []int32) *Ratings {
	k := scale.Len()
	agreeing, label := work.Table[int32](k+1), make([]int32, 2*len(x)+2)
	differing := splitPairs(x, y, agreeing, label)
	job.Check()
	size := 0
	for code, count := range agreeing[:k] {
		label[2*differing+size], agreeing[size] = int32(code), count
		size += work.NonZero(uint64(count))
	}
	r := &Ratings{Scale: scale, Label: label[:2*differing+size], Start: make([]int32, differing+size+1), Count: make([]int64, differing+size)}
	r.Times = slices.Repeat([]int32{1}, len(r.Label))
	for item := range differing {
		r.Start[item+1], r.Count[item] = int32(2*item+2), 1
	}
	for i, count := range agreeing[:size] {
		r.Start[differing+i+1], r.Count[differing+i], r.Times[2*differing+i] = int32(2*differing+i+1), int64(count), 2
	}
	return r
}

// splitPairs has no branch to mispredict. The last of agreeing takes the codes that are not on the scale.
func splitPairs(x, y, agreeing, differing []int32) (count int) {
	k := uint32(len(agreeing) - 1)
	for item, second := range y[:len(x)] {
		low := work.Least(uint32(x[item]), uint32(second))
		high := low ^ uint32(x[item]^second)
		differ := work.Below(low, high)
		agreeing[work.Least(low, k)] += int32(1 - differ)
		differing[2*count], differing[2*count+1] = int32(low), int32(high)
		count += differ & work.Below(high, k)
	}
	return count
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
