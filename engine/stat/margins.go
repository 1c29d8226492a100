package stat

import (
	"golang.org/x/exp/constraints"

	"hragree/engine/ratings"
	"hragree/engine/work"
)

// marginEntries are the entries of some tallies, laid out for a replicate's one flat pass.
type marginEntries[T constraints.Float] []marginEntry[T]

type marginEntry[T constraints.Float] struct {
	pattern, label int32
	times          T
}

func newMarginEntries[T constraints.Float](job *work.Job, tallies *ratings.Ratings) marginEntries[T] {
	entries := make(marginEntries[T], len(tallies.Label))
	job.Ranges(tallies.Len(), 5, func(from, to int) {
		for pattern := from; pattern < to; pattern++ {
			for entry := tallies.Start[pattern]; entry < tallies.Start[pattern+1]; entry++ {
				entries[entry] = marginEntry[T]{int32(pattern), tallies.Label[entry], T(tallies.Times[entry])}
			}
		}
	})
	return entries
}

// fill sets each label's total, for one count per tally.
func (m marginEntries[T]) fill(job *work.Job, counts []float64, margins []T) {
	clear(margins)
	for rest := []marginEntry[T](m); len(rest) > 0; {
		addEntries(work.Next(job, &rest), counts, margins)
	}
}

//go:noinline
func addEntries[T constraints.Float](entries []marginEntry[T], counts []float64, margins []T) {
	for _, entry := range entries {
		margins[entry.label] += T(counts[entry.pattern]) * entry.times
	}
}
