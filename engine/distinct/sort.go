package distinct

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"hragree/engine/work"
)

// Sequence returns 0, 1, ... count-1.
func Sequence(count int) []int32 {
	positions := make([]int32, count)
	for i := range positions {
		positions[i] = int32(i)
	}
	return positions
}

// Pick returns the values at the given positions. A nil slice stays nil.
func Pick[T any](values []T, positions []int32) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = values[position]
	}
	return picked
}

// Invert turns an order into ranks, and ranks into an order.
func Invert(permutation []int32) []int32 {
	inverse := make([]int32, len(permutation))
	for i, position := range permutation {
		inverse[position] = int32(i)
	}
	return inverse
}

// SortFunc is slices.SortFunc that can be cancelled.
func SortFunc(job *work.Job, positions []int32, compare func(a, b int32) int) {
	steps := 0
	slices.SortFunc(positions, func(a, b int32) int {
		steps++
		job.Tick(steps)
		return compare(a, b)
	})
}

// FloatKey maps a number to an integer that sorts as it does.
func FloatKey(number float64) uint64 {
	pattern := math.Float64bits(number + 0) // -0 + 0 is 0
	return pattern ^ (uint64(int64(pattern)>>63) | 1<<63)
}

// SortKeys sorts keys in place and returns where each came from. Equal keys keep their order.
func SortKeys(job *work.Job, keys []uint64) []int32 {
	order := Sequence(len(keys))
	keyed{keys, order}.sort(job, keyed{make([]uint64, len(keys)), make([]int32, len(keys))}, false)
	return order
}

type keyed struct {
	keys  []uint64
	order []int32
}

func (k keyed) part(from, to int32) keyed { return keyed{k.keys[from:to], k.order[from:to]} }

const (
	fewKeys   = 24
	radixBits = 12
)

// sort is a radix sort from the top of the keys' own range, so that buckets soon fit the cache. Keys
// move between k and other at each level; intoOther says where they must end.
func (k keyed) sort(job *work.Job, other keyed, intoOther bool) {
	low, high := uint64(math.MaxUint64), uint64(0)
	for _, key := range k.keys {
		low, high = min(low, key), max(high, key)
	}
	if len(k.keys) <= fewKeys || low == high {
		k.finish(other, intoOther)
		return
	}
	// Many keys get few enough buckets to write to at once. Few keys get so many that most are alone in theirs.
	width := min(bits.Len(uint(len(k.keys))), radixBits)
	if len(k.keys) > 1<<radixBits {
		width = min(width, bits.Len(uint(len(k.keys)))-8, radixBits-2)
	}
	shift := uint(max(0, bits.Len64(high-low)-width)) & 63
	ends := k.scatter(job, other, low, shift, make([]int32, (high-low)>>shift+1))
	if len(k.keys) > 1<<16 {
		job.Each(len(ends), 10*len(k.keys), func(job *work.Job, bucket int) {
			from := int32(0)
			if bucket > 0 {
				from = ends[bucket-1]
			}
			other.part(from, ends[bucket]).sort(job, k.part(from, ends[bucket]), !intoOther)
		})
		return
	}
	// Small buckets in a row are finished together.
	var unfinished, from int32
	for _, to := range ends {
		if to-from > fewKeys && shift > 0 {
			other.part(unfinished, from).finish(k.part(unfinished, from), !intoOther)
			other.part(from, to).sort(job, k.part(from, to), !intoOther)
			unfinished = to
		}
		from = to
	}
	other.part(unfinished, from).finish(k.part(unfinished, from), !intoOther)
}

// scatter moves the keys to their buckets in other, and returns where each ends.
func (k keyed) scatter(job *work.Job, other keyed, low uint64, shift uint, ends []int32) []int32 {
	for rest := k.keys; len(rest) > 0; {
		for _, key := range work.Next(job, &rest) {
			ends[(key-low)>>(shift&63)]++
		}
	}
	var start int32
	for bucket, size := range ends {
		ends[bucket], start = start, start+size
	}
	for rest := k; len(rest.keys) > 0; {
		keyed{work.Next(job, &rest.keys), work.Next(job, &rest.order)}.move(other, low, shift, ends)
	}
	return ends
}

//go:noinline
func (k keyed) move(other keyed, low uint64, shift uint, next []int32) {
	keys, order, origins := other.keys, other.order[:len(other.keys)], k.order[:len(k.keys)]
	for i, key := range k.keys {
		bucket := &next[(key-low)>>(shift&63)]
		at := *bucket
		keys[at], order[at], *bucket = key, origins[i], at+1
	}
}

// finish sorts keys that are few, or near their places.
func (k keyed) finish(other keyed, intoOther bool) {
	if k.insertionSort(); intoOther {
		copy(other.keys, k.keys)
		copy(other.order, k.order)
	}
}

func (k keyed) insertionSort() {
	for i := 1; i < len(k.keys); i++ {
		if k.keys[i-1] <= k.keys[i] {
			continue
		}
		key, origin, at := k.keys[i], k.order[i], i
		for ; at > 0 && k.keys[at-1] > key; at-- {
			k.keys[at], k.order[at] = k.keys[at-1], k.order[at-1]
		}
		k.keys[at], k.order[at] = key, origin
	}
}

// Rank returns the distinct numbers of the lists in ascending order, and each number's position among them.
// No number may be NaN.
func Rank(job *work.Job, lists ...[]float64) (sorted []float64, ranks [][]int32) {
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	keys, all, at := make([]uint64, total), make([]int32, total), 0
	for _, list := range lists {
		own := keys[at:][:len(list)]
		ranks, at = append(ranks, all[at:at+len(list)]), at+len(list)
		job.Ranges(len(list), 1, func(from, to int) {
			for i, number := range list[from:to] {
				own[from+i] = FloatKey(number)
			}
		})
	}
	order := SortKeys(job, keys)
	// The distinct numbers take the place of the keys that have been read.
	sorted = unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(keys))), total)
	size, previous := 0, uint64(0) // which is a NaN's key
	for i, key := range keys {
		job.Tick(i)
		size += work.NonZero(key ^ previous)
		sorted[size-1], all[order[i]], previous = math.Float64frombits(key^(uint64(int64(^key)>>63)|1<<63)), int32(size-1), key
	}
	return sorted[:size], ranks
}

// Slots hands out the places of a counting sort by group.
type Slots []int32

// NewSlots counts the groups, which are from 0 to count-1, or -1 to be left out.
func NewSlots(job *work.Job, groups []int32, count int) Slots {
	s := make(Slots, count+2)
	for len(groups) > 0 {
		for _, group := range work.Next(job, &groups) {
			s[group+2]++
		}
	}
	s[1] = 0
	for i := 2; i < len(s); i++ {
		s[i] += s[i-1]
	}
	return s
}

// Len is the number of places.
func (s Slots) Len() int { return int(s[len(s)-1]) }

// Take returns a group's next place.
func (s Slots) Take(group int32) int32 {
	s[group+1]++
	return s[group+1] - 1
}

// Starts, once every place is taken, has group g from Starts[g] to Starts[g+1].
func (s Slots) Starts() []int32 { return s[:len(s)-1] }

// Group sorts positions by their group. Group g has order[start[g]:start[g+1]], in input order.
func Group(job *work.Job, groups []int32, count int) (start, order []int32) {
	slots := NewSlots(job, groups, count)
	order = make([]int32, slots.Len())
	for i, group := range groups {
		if job.Tick(i); group >= 0 {
			order[slots.Take(group)] = int32(i)
		}
	}
	return slots.Starts(), order
}
