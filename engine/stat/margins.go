package stat

import (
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

// marginEntry is an entry of some tallies, laid out for a replicate's one flat pass.
type marginEntry struct{ pattern, label, times int32 }

func newMarginEntries(job *work.Job, tallies *ratings.Ratings) []marginEntry {
	entries := make([]marginEntry, len(tallies.Label))
	job.Ranges(tallies.Len(), 5, func(from, to int) {
		for pattern := from; pattern < to; pattern++ {
			for entry := tallies.Start[pattern]; entry < tallies.Start[pattern+1]; entry++ {
				entries[entry] = marginEntry{int32(pattern), tallies.Label[entry], tallies.Times[entry]}
			}
		}
	})
	return inTiles(job, entries, tallies.Scale.Len(), func(entry *marginEntry) int32 { return entry.label })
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
	entries        []marginEntry
	counts, totals []T
}

func newMargins[T amount](entries []marginEntry, tallies *ratings.Ratings) *margins[T] {
	return &margins[T]{entries, make([]T, tallies.Len()), make([]T, tallies.Scale.Len())}
}

// fill sets each label's total, for one count per tally, and returns their sum.
func (m *margins[T]) fill(job *work.Job, counts []float64) (labels float64) {
	for pattern, count := range counts[:len(m.counts)] {
		m.counts[pattern] = T(count)
	}
	clear(m.totals)
	for rest := m.entries; len(rest) > 0; {
		labels += float64(addEntries(work.Next(job, &rest), m.counts, m.totals))
	}
	return labels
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
