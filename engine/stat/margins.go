package stat

import (
	"slices"

	"hragree/engine/distinct"
	"hragree/engine/ratings"
	"hragree/engine/work"
)

// amount is a count of labels. With many labels the time goes on fetching them, so it is narrow where it can be.
type amount interface{ int32 | float64 }

// fitsInt32 leaves room for the differences of doubled ranks.
func fitsInt32(tallies *ratings.Ratings) bool {
	return float64(tallies.Total())*float64(tallies.MostLabels()) < 1<<29
}

// cached is how many amounts can be looked up at random without leaving the processor's cache.
const cached = 1 << 17

// marginEntries are the entries of some tallies, laid out for a replicate's flat passes. On a large
// scale most labels have one entry, which is fetched, and the others are added to that.
type marginEntries struct {
	first  []int32 // by label, a tally that has it once, or the one past the last
	others []marginEntry
}

type marginEntry struct{ pattern, label, times int32 }

func newMarginEntries(job *work.Job, t *ratings.Ratings) marginEntries {
	none := int32(t.Len())
	first, others, size := slices.Repeat([]int32{none}, t.Scale.Len()), make([]marginEntry, len(t.Label)), 0
	for pattern := range none {
		job.Tick(int(pattern))
		for entry := t.Start[pattern]; entry < t.Start[pattern+1]; entry++ {
			if label := t.Label[entry]; t.Times[entry] == 1 && first[label] == none {
				first[label] = pattern
			} else {
				others[size], size = marginEntry{pattern, label, t.Times[entry]}, size+1
			}
		}
	}
	if size < len(others)/2 {
		others = slices.Clone(others[:size])
	}
	return marginEntries{first, inTiles(job, others[:size], t.Scale.Len(), func(entry *marginEntry) int32 { return entry.label })}
}

// inTiles groups a list by the stretch of labels that each member looks up. Within a group the
// patterns still ascend, so a pass jumps about only in what the cache holds.
func inTiles[T any](job *work.Job, list []T, labels int, labelOf func(*T) int32) []T {
	if labels <= 2*cached {
		return list
	}
	tiles := make([]int32, len(list))
	for i := range list {
		job.Tick(i)
		tiles[i] = labelOf(&list[i]) / cached
	}
	_, order := distinct.Group(job, tiles, labels/cached+1)
	return distinct.Pick(list, order)
}

// margins is one goroutine's memory for the totals of the labels.
type margins[T amount] struct {
	marginEntries
	counts, totals []T
}

func newMargins[T amount](entries marginEntries, tallies *ratings.Ratings) *margins[T] {
	return &margins[T]{entries, make([]T, tallies.Len()+1), make([]T, tallies.Scale.Len())}
}

// fill sets each label's total, for one count per tally, and returns their sum.
func (m *margins[T]) fill(job *work.Job, counts []float64) (labels float64) {
	narrow := m.counts[:len(counts)]
	for pattern, count := range counts {
		narrow[pattern] = T(count)
	}
	for rest, totals := m.first, m.totals; len(rest) > 0; {
		labels += float64(fetchCounts(work.Next(job, &rest), m.counts, work.Next(job, &totals)))
	}
	for rest := m.others; len(rest) > 0; {
		labels += float64(addEntries(work.Next(job, &rest), m.counts, m.totals))
	}
	return labels
}

//go:noinline
func fetchCounts[T amount](patterns []int32, counts, totals []T) (sum T) {
	totals = totals[:len(patterns)]
	for label, pattern := range patterns {
		count := counts[pattern]
		totals[label], sum = count, sum+count
	}
	return sum
}

//go:noinline
func addEntries[T amount](entries []marginEntry, counts, totals []T) (sum T) {
	for _, entry := range entries {
		given := counts[entry.pattern] * T(entry.times)
		totals[entry.label] += given
		sum += given
	}
	return sum
}
