package stat

import (
	"hragree/engine/distinct"
	"hragree/engine/ratings"
	"hragree/engine/work"
)

// Index lists the entries of some ratings by coder or by label.
type Index struct {
	Item         []int32 // of each entry
	start, order []int32
}

// IndexByCoder lists each coder's entries.
func IndexByCoder(job *work.Job, r *ratings.Ratings) Index {
	return newIndex(job, r, r.Coder, len(r.Coders))
}

func newIndex(job *work.Job, r *ratings.Ratings, groups []int32, count int) Index {
	index := Index{Item: make([]int32, len(r.Label))}
	index.start, index.order = distinct.Group(job, groups, count)
	job.Ranges(r.Len(), 3, func(from, to int) {
		for item := from; item < to; item++ {
			for entry := r.Start[item]; entry < r.Start[item+1]; entry++ {
				index.Item[entry] = int32(item)
			}
		}
	})
	return index
}

// Entries are those of one coder or label, in the order of the items.
func (x Index) Entries(group int) []int32 { return x.order[x.start[group]:x.start[group+1]] }
