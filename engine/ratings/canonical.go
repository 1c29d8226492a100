package ratings

import (
	"math/bits"
	"slices"

	"hragree/engine/distinct"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// Canonical sorts patterns by their labels and merges the equal ones, so that neither the order of the
// rows nor the layout nor a declared order shows in them. Patterns with coders must be complete.
func (r *Ratings) Canonical(job *work.Job) *Ratings {
	var ranks []int32
	if r.Scale.Order != labels.Sorted {
		ranks = r.Scale.SortedRanks(job)
	}
	describe := func(pattern int32, entries []uint64) []uint64 {
		for entry := r.Start[pattern]; entry < r.Start[pattern+1]; entry++ {
			rank := r.Label[entry]
			if ranks != nil {
				rank = ranks[rank]
			}
			entries = append(entries, entryOf(rank+1, r.TimesOf(entry)))
		}
		if r.Coder == nil && ranks != nil {
			slices.Sort(entries)
		}
		return entries
	}
	// A radix sort on the leading labels does most of the work; the full description breaks its ties.
	rankBits, keys := bits.Len(uint(r.Scale.Len())), make([]uint64, r.Len())
	job.Ranges(r.Len(), 20, func(from, to int) {
		var entries []uint64
		for pattern := from; pattern < to; pattern++ {
			entries = describe(int32(pattern), entries[:0])
			for i, entry := range entries[:min(len(entries), 64/rankBits)] {
				keys[pattern] |= entry >> 32 << (64 - rankBits*(i+1))
			}
		}
	})
	order := distinct.SortKeys(job, keys)
	var first, second []uint64
	compare := func(a, b int32) int {
		first, second = describe(a, first[:0]), describe(b, second[:0])
		return slices.Compare(first, second)
	}
	merged, kept := *r, order[:0]
	merged.Count = slices.Clone(r.Count)
	for from, to := 0, 1; to <= len(keys); to++ {
		if job.Tick(to); to < len(keys) && keys[to] == keys[from] {
			continue
		}
		if to-from > 1 {
			distinct.SortFunc(job, order[from:to], compare)
		}
		kept = append(kept, order[from])
		for _, pattern := range order[from+1 : to] {
			if last := kept[len(kept)-1]; compare(last, pattern) == 0 {
				merged.Count[last] += r.Count[pattern]
			} else {
				kept = append(kept, pattern)
			}
		}
		from = to
	}
	return merged.Pick(job, kept)
}
