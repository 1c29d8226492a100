package distinct

import (
	"math"
	"math/bits"
	"slices"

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
	keyed{keys, order}.sort(job, keyed{make([]uint64, len(keys)), make([]int32, len(keys))})
	return order
}

type keyed struct {
	keys  []uint64
	order []int32
}

func (k keyed) part(from, to int32) keyed { return keyed{k.keys[from:to], k.order[from:to]} }

// sort is a radix sort from the top of the keys' own range, so that buckets soon fit the cache.
func (k keyed) sort(job *work.Job, spare keyed) {
	if len(k.keys) <= 40 {
		k.insertionSort()
		return
	}
	low, high := slices.Min(k.keys), slices.Max(k.keys)
	if low == high {
		return
	}
	const mostBits = 11
	shift := max(0, bits.Len64(high-low)-min(mostBits, bits.Len(uint(len(k.keys)))-1))
	ends := make([]int32, (high-low)>>shift+2)
	for i, key := range k.keys {
		job.Tick(i)
		ends[(key-low)>>shift+1]++
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	for i, key := range k.keys {
		job.Tick(i)
		at := &ends[(key-low)>>shift]
		spare.keys[*at], spare.order[*at] = key, k.order[i]
		*at++
	}
	finish := func(job *work.Job, bucket int) {
		from := int32(0)
		if bucket > 0 {
			from = ends[bucket-1]
		}
		if to := ends[bucket]; shift > 0 && to-from > 1 {
			spare.part(from, to).sort(job, k.part(from, to))
		}
	}
	if len(k.keys) > 1<<16 {
		job.Each(len(ends)-1, 10*len(k.keys), finish)
	} else {
		for bucket := range len(ends) - 1 {
			finish(job, bucket)
		}
	}
	copy(k.keys, spare.keys)
	copy(k.order, spare.order)
}

func (k keyed) insertionSort() {
	for i := 1; i < len(k.keys); i++ {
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
	keys, all := make([]uint64, 0, total), make([]int32, total)
	for _, list := range lists {
		ranks = append(ranks, all[len(keys):len(keys)+len(list)])
		for i, number := range list {
			job.Tick(i)
			keys = append(keys, FloatKey(number))
		}
	}
	sorted = make([]float64, 0, total)
	for i, origin := range SortKeys(job, keys) {
		job.Tick(i)
		if key := keys[i]; i == 0 || key != keys[i-1] {
			sorted = append(sorted, math.Float64frombits(key^(uint64(int64(^key)>>63)|1<<63)))
		}
		all[origin] = int32(len(sorted) - 1)
	}
	return sorted, ranks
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
