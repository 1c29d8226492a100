package ratings

import (
	"slices"

	"hragree/engine/labels"
	"hragree/engine/work"
)

// Split is two coders' codes, each data.Missing or below some number. The pairs that agree, which are
// most, are only counted. Filling it again reuses its memory.
type Split struct {
	X, Y      []int32
	Agreeing  []int32 // by code + 1
	Differing [][2]int32

	listed Ratings
}

// Resize makes X and Y that long, for the caller to fill.
func (s *Split) Resize(items int) {
	s.X, s.Y = resized(s.X, items), resized(s.Y, items)
}

// resized keeps whatever the memory held.
func resized[T any](list []T, size int) []T { return slices.Grow(list[:0], size)[:size] }

// Count splits X and Y, whose codes are below the given number.
func (s *Split) Count(job *work.Job, codes int) {
	s.Agreeing = resized(s.Agreeing, codes+1)
	clear(s.Agreeing)
	differing, size := resized(s.Differing, len(s.X)+1), 0
	for x, y := s.X, s.Y; len(x) > 0; {
		size += split(work.Next(job, &x), work.Next(job, &y), s.Agreeing, differing[size:])
	}
	s.Differing = differing[:size]
}

// split has no branch to mispredict.
//
//go:noinline
func split(xs, ys, agreeing []int32, differing [][2]int32) (size int) {
	for item, y := range ys[:len(xs)] {
		x := xs[item]
		differ := work.NonZero(uint64(x ^ y))
		agreeing[x+1] += int32(1 - differ)
		differing[size][0], differing[size][1] = x, y
		size += differ
	}
	return size
}

// Tallies are those of FromPairs. Above OrderedItems they skip the items, have no Source, and last
// until the next call.
func (s *Split) Tallies(job *work.Job, scale labels.Scale) Patterns {
	var tallies *Ratings
	switch k := scale.Len(); {
	case len(s.X) <= OrderedItems:
	case k*k < len(s.X):
		tallies = s.countCells(scale).Tallies(job).Ratings
	default:
		tallies = s.list(job, scale)
	}
	if tallies == nil || tallies.Total() <= OrderedItems {
		return FromPairs(scale, s.X, s.Y).Tallies(job)
	}
	return Patterns{Ratings: tallies}
}

func (s *Split) countCells(scale labels.Scale) *Ratings {
	k := uint32(scale.Len())
	cells := make([]int32, (k+1)*(k+1)) // one more row and column take the codes that are not on the scale
	for _, pair := range s.Differing {
		cells[work.Least(uint32(pair[0]), k)*(k+1)+work.Least(uint32(pair[1]), k)]++
	}
	for code := range k {
		cells[code*(k+2)] = s.Agreeing[code+1]
	}
	return FromCells(scale, func(x, y int32) int64 { return int64(cells[x*int32(k+1)+y]) })
}

// list makes a tally of each pair that differs, and then one for each label that is agreed on.
func (s *Split) list(job *work.Job, scale labels.Scale) *Ratings {
	k := uint32(scale.Len())
	most := len(s.Differing) + min(int(k), len(s.X)-len(s.Differing)) + 1
	label, counts, pairs := resized(s.listed.Label, len(s.Differing)+most+1), resized(s.listed.Count, most), 0
	for _, pair := range s.Differing {
		low := work.Least(uint32(pair[0]), uint32(pair[1]))
		high := low ^ uint32(pair[0]^pair[1])
		label[2*pairs], label[2*pairs+1], counts[pairs] = int32(low), int32(high), 1
		pairs += work.Below(high, k)
	}
	job.Check()
	size := pairs
	for code, count := range s.Agreeing[1 : k+1] {
		label[pairs+size], counts[size] = int32(code), int64(count)
		size += work.NonZero(uint64(count))
	}
	start, times := resized(s.listed.Start, size+1), resized(s.listed.Times, pairs+size)
	start[0] = 0
	for item := range pairs {
		start[item+1], times[2*item], times[2*item+1] = int32(2*item+2), 1, 1
	}
	for item := pairs; item < size; item++ {
		start[item+1], times[pairs+item] = int32(pairs+item+1), 2
	}
	s.listed = Ratings{Scale: scale, Start: start, Label: label[:pairs+size], Times: times, Count: counts[:size]}
	return &s.listed
}
