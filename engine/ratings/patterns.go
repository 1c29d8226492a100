package ratings

import (
	"cmp"
	"math/bits"
	"slices"

	"hragree/engine/distinct"
	"hragree/engine/work"
)

// Patterns are the distinct items of some ratings, counted.
type Patterns struct {
	*Ratings          // with Count
	Source   *Ratings // the items that were counted
	Of       []int32  // the pattern of each item of Source
}

// Rows counts the items that have the same labels from the same coders. Without coders it is Tallies.
func (r *Ratings) Rows(job *work.Job) Patterns {
	if r.Coder == nil {
		return r.Tallies(job)
	}
	var firsts []int32
	of := r.number(job, func(item int, key []uint64) []uint64 {
		for entry := r.Start[item]; entry < r.Start[item+1]; entry++ {
			key = append(key, uint64(r.Coder[entry])<<32|uint64(r.Label[entry]))
		}
		return key
	}, func(item int, _ []uint64) { firsts = append(firsts, int32(item)) })
	return r.counted(job, r.Pick(job, firsts), of)
}

// Tallies counts the items that have the same labels, whoever gave them. A pattern lists each of its
// labels once, in ascending order, with Times.
func (r *Ratings) Tallies(job *work.Job) Patterns {
	tallies := &Ratings{Scale: r.Scale, Start: []int32{0}, Label: []int32{}, Times: []int32{}, Remarks: r.Remarks}
	if r.mostlyDistinct() {
		tallies.Start = slices.Grow(tallies.Start, r.Len())
		tallies.Label, tallies.Times = make([]int32, 0, len(r.Label)), make([]int32, 0, len(r.Label))
	}
	seen := make([]int32, r.Scale.Len()) // place + 1 of a label in the key
	of := r.number(job, func(item int, key []uint64) []uint64 {
		for entry := r.Start[item]; entry < r.Start[item+1]; entry++ {
			label := r.Label[entry]
			if seen[label] == 0 {
				key = append(key, uint64(label)<<32)
				seen[label] = int32(len(key))
			}
			key[seen[label]-1] += uint64(r.TimesOf(entry))
		}
		for _, tally := range key {
			seen[tally>>32] = 0
		}
		slices.Sort(key)
		return key
	}, func(_ int, key []uint64) {
		for _, tally := range key {
			tallies.Label, tallies.Times = append(tallies.Label, int32(tally>>32)), append(tallies.Times, int32(tally))
		}
		tallies.Start = append(tallies.Start, int32(len(tallies.Label)))
	})
	return r.counted(job, tallies, of)
}

// mostlyDistinct guesses that nearly every item is a pattern of its own. It only sizes allocations.
func (r *Ratings) mostlyDistinct() bool { return r.Scale.Len() > r.Len()/16 }

// number gives items with equal keys one number, and reports the first item with each.
func (r *Ratings) number(job *work.Job, keyOf func(item int, key []uint64) []uint64, first func(item int, key []uint64)) []int32 {
	var known distinct.Set
	if r.mostlyDistinct() {
		known.Reserve(r.Len())
		known.Bytes, known.Ends = make([]byte, 0, 8*len(r.Label)), make([]int64, 0, r.Len())
	}
	var key []uint64
	of := make([]int32, r.Len())
	for item := range of {
		if item&0xff == 0xff {
			job.Check()
		}
		key = keyOf(item, key[:0])
		var isNew bool
		if of[item], isNew = known.Add(distinct.View(key)); isNew {
			first(item, key)
		}
	}
	return of
}

func (r *Ratings) counted(job *work.Job, patterns *Ratings, of []int32) Patterns {
	patterns.Count = make([]int64, patterns.Len())
	for item, pattern := range of {
		job.Tick(item)
		patterns.Count[pattern] += r.CountOf(item)
	}
	return Patterns{Ratings: patterns, Source: r, Of: of}
}

// Canonical sorts the patterns by their labels, so that neither the order of the rows nor the layout
// nor a declared order shows in them.
func (p Patterns) Canonical(job *work.Job) Patterns {
	ranks := p.Scale.SortedRanks(job)
	rankBits := bits.Len(uint(len(ranks)))
	describe := func(pattern int32, entries []uint64) []uint64 {
		for entry := p.Start[pattern]; entry < p.Start[pattern+1]; entry++ {
			entries = append(entries, uint64(ranks[p.Label[entry]]+1)<<32|uint64(p.TimesOf(entry)))
		}
		if p.Coder == nil {
			slices.Sort(entries)
		}
		return entries
	}
	// A radix sort on the leading labels does most of the work; the full description breaks its ties.
	keys := make([]uint64, p.Len())
	job.Ranges(p.Len(), 20, func(from, to int) {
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
	for from, to := 0, 1; to <= len(keys); to++ {
		if to < len(keys) && keys[to] == keys[from] {
			continue
		}
		job.Tick(to)
		if to-from > 1 {
			distinct.SortFunc(job, order[from:to], func(a, b int32) int {
				first, second = describe(a, first[:0]), describe(b, second[:0])
				return cmp.Or(slices.Compare(first, second), cmp.Compare(a, b))
			})
		}
		from = to
	}
	return Patterns{Ratings: p.Pick(job, order), Source: p.Source, Of: distinct.Pick(distinct.Invert(order), p.Of)}
}
