package ratings

import (
	"slices"
	"unsafe"

	"hragree/engine/distinct"
	"hragree/engine/work"
)

// Patterns are the items of some ratings, with equal ones counted together. Where nearly all items
// differ, the few equal ones may stay apart until Canonical.
type Patterns struct {
	*Ratings          // with Count
	Source   *Ratings // the items that were counted
	Of       []int32  // the pattern of each item of Source
}

// A key describes an item as a list of entries, each two numbers in the halves of a word.
type keyMaker func(item int, key []uint64) []uint64

func entryOf(high, low int32) uint64 { return uint64(high)<<32 | uint64(low) }

// Rows counts the items that have the same labels from the same coders. Without coders it is Tallies.
func (r *Ratings) Rows(job *work.Job) Patterns {
	if r.Coder == nil {
		return r.Tallies(job)
	}
	rows := &Ratings{Scale: r.Scale, Coders: r.Coders, Remarks: r.Remarks}
	return r.count(job, rows, &rows.Coder, &rows.Label, r.rowDigits(), func() keyMaker {
		return func(item int, key []uint64) []uint64 {
			for entry := r.Start[item]; entry < r.Start[item+1]; entry++ {
				key = append(key, entryOf(r.Coder[entry], r.Label[entry]))
			}
			return key
		}
	})
}

// Tallies counts the items that have the same labels, whoever gave them. A pattern lists each of its
// labels once, in ascending order, with Times.
func (r *Ratings) Tallies(job *work.Job) Patterns {
	tallies := &Ratings{Scale: r.Scale, Remarks: r.Remarks}
	if k := r.Scale.Len(); k > 64 && k*k > r.Len() && r.Times == nil && len(r.Label) == 2*r.Len() && r.MostLabels() == 2 {
		return r.tallyApart(job, tallies)
	}
	return r.count(job, tallies, &tallies.Label, &tallies.Times, r.tallyDigits(), func() keyMaker {
		if r.Scale.Len() > 8+4*len(r.Label)/max(1, r.Len()) {
			return r.tallyBySorting
		}
		times := make([]int32, r.Scale.Len())
		return func(item int, key []uint64) []uint64 {
			from := r.Start[item]
			for i, label := range r.Label[from:r.Start[item+1]] {
				times[label] += r.TimesOf(from + int32(i))
			}
			key = slices.Grow(key, len(times))[:len(times)]
			size := 0
			for label, count := range times {
				key[size], times[label] = entryOf(int32(label), count), 0
				size += int(uint32(-count) >> 31) // 1 unless count is 0, with no branch to mispredict
			}
			return key[:size]
		}
	})
}

func (r *Ratings) tallyBySorting(item int, key []uint64) []uint64 {
	for entry := r.Start[item]; entry < r.Start[item+1]; entry++ {
		key = append(key, entryOf(r.Label[entry], r.TimesOf(entry)))
	}
	if len(key) == 2 {
		key[0], key[1] = min(key[0], key[1]), max(key[0], key[1])
	} else {
		slices.Sort(key)
	}
	size := 0
	for _, entry := range key {
		if size > 0 && key[size-1]>>32 == entry>>32 {
			key[size-1] += uint64(uint32(entry))
		} else {
			key[size], size = entry, size+1
		}
	}
	return key[:size]
}

func mostlyNew(keys, items int) bool { return 16*keys > 15*items }

// count fills patterns from the items' keys: high and low get the entries' halves. Stretches of items
// are counted in parallel, and then their few patterns together.
func (r *Ratings) count(job *work.Job, patterns *Ratings, high, low *[]int32, digits digits, newKeyMaker func() keyMaker) Patterns {
	const trial = 4096 // items after which a stretch that has found next to no repeats stops looking
	stretch := max(1, (1<<16)*r.Len()/max(1, len(r.Label)))
	parts, of := make([]distinct.Texts, (r.Len()+stretch-1)/stretch), make([]int32, r.Len())
	job.Workers(len(parts), 5*len(r.Label), func(*work.Job) func(int) {
		keyOf, merge := newKeyMaker(), r.Scale.Len() <= max(64, r.Len()/4)
		var key []uint64
		seen := make([]int32, digits.possible) // number + 1
		return func(part int) {
			var known distinct.Set
			item, from, to := part*stretch, part*stretch, min(r.Len(), (part+1)*stretch)
			if digits.possible > 0 {
				clear(seen)
				for digits.add(r, from, of[from:to]); item < to; item++ {
					number := &seen[of[item]]
					if *number == 0 {
						key = keyOf(item, key[:0])
						known.Append(distinct.View(key))
						*number = int32(known.Len())
					}
					of[item] = *number - 1
				}
			}
			for ; merge && item < to && (item-from != trial || !mostlyNew(known.Len(), trial)); item++ {
				key = keyOf(item, key[:0])
				of[item], _ = known.Add(distinct.View(key))
			}
			known.Bytes, known.Ends = slices.Grow(known.Bytes, 8*int(r.Start[to]-r.Start[item])), slices.Grow(known.Ends, to-item)
			for ; item < to; item++ {
				key, of[item] = keyOf(item, key[:0]), int32(known.Len())
				known.Append(distinct.View(key))
			}
			parts[part] = known.Texts
		}
	})

	keys, entries := 0, 0
	for _, part := range parts {
		keys, entries = keys+part.Len(), entries+len(part.Bytes)/8
	}
	patterns.Start, patterns.Count = make([]int32, 1, keys+1), make([]int64, 0, keys)
	*high, *low = make([]int32, 0, entries), make([]int32, 0, entries)
	var known distinct.Set
	var numbers []int32
	for part := range parts {
		job.Check()
		numbers = numbers[:0]
		for i := range parts[part].Len() {
			key, number, isNew := parts[part].At(i), int32(len(patterns.Count)), true
			if len(parts) > 1 && !mostlyNew(keys, r.Len()) {
				number, isNew = known.Add(key)
			}
			if numbers = append(numbers, number); isNew {
				for _, entry := range unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.StringData(key))), len(key)/8) {
					*high, *low = append(*high, int32(entry>>32)), append(*low, int32(entry))
				}
				patterns.Start, patterns.Count = append(patterns.Start, int32(len(*high))), append(patterns.Count, 0)
			}
		}
		parts[part] = distinct.Texts{}
		for item := part * stretch; item < min(r.Len(), (part+1)*stretch); item++ {
			of[item] = numbers[of[item]]
			patterns.Count[of[item]] += r.CountOf(item)
		}
	}
	return Patterns{Ratings: patterns, Source: r, Of: of}
}
