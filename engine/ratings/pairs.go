package ratings

import (
	"slices"

	"hragree/engine/distinct"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// FromPairs builds two coders' ratings from codes on a scale. A pair with a code that is not on the
// scale, such as data.Missing, is left out. Above OrderedItems, pairs that are cheap to count are counted.
func FromPairs(job *work.Job, scale labels.Scale, x, y []int32) *Ratings {
	r := &Ratings{Scale: scale}
	k, items := uint32(scale.Len()), 0
	for item, first := range x {
		items += oneIf(max(uint32(first), uint32(y[item])) < k)
	}
	job.Check()
	switch {
	case items <= OrderedItems:
		for item, first := range x {
			if max(uint32(first), uint32(y[item])) < k {
				r.addPair(first, y[item], 1)
			}
		}
	case int(k)*int(k) < items:
		// One more row and column take the codes that are not on the scale.
		cells := make([]int32, (k+1)*(k+1))
		for item, first := range x {
			cells[min(uint32(first), k)*(k+1)+min(uint32(y[item]), k)]++
		}
		return FromCells(scale, func(x, y int32) int64 { return int64(cells[x*int32(k+1)+y]) })
	default:
		r.countAgreeing(x, y)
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

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (r *Ratings) addPair(first, second int32, count int64) {
	if count > 0 {
		r.Label, r.Count = append(r.Label, first, second), append(r.Count, count)
	}
}

// countAgreeing counts the pairs that agree, which are most, by their label. The loop has no branch to mispredict.
func (r *Ratings) countAgreeing(x, y []int32) {
	k, size := uint32(r.Scale.Len()), 0
	agreeing, listed := make([]int32, k+1), make([]int32, 2*len(x)+2)
	for item, first := range x {
		second := y[item]
		agreeing[min(uint32(first), k)] += int32(oneIf(first == second))
		listed[size], listed[size+1] = first, second
		size += 2 * (oneIf(first != second) & oneIf(max(uint32(first), uint32(second)) < k))
	}
	r.Label, r.Count = listed[:size], make([]int64, size/2, size/2+min(int(k), len(x)))
	for item := range r.Count {
		r.Count[item] = 1
	}
	for label, count := range agreeing[:k] {
		r.addPair(int32(label), int32(label), int64(count))
	}
}

// tallyPairs is Tallies for pairs on so many labels that looking for equal ones does not pay.
func (r *Ratings) tallyPairs(job *work.Job, tallies *Ratings) Patterns {
	label, times, start, size := make([]int32, len(r.Label)), make([]int32, len(r.Label)), make([]int32, r.Len()+1), 0
	for item := range r.Len() {
		job.Tick(item)
		first, second := r.Label[2*item], r.Label[2*item+1]
		differ := oneIf(first != second)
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
