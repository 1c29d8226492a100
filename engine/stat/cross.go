package stat

import (
	"hragree/engine/distinct"
	"hragree/engine/ratings"
	"hragree/engine/resample"
	"hragree/engine/work"
)

// Cross is two raters' count table, reduced to what nominal statistics need. Load fills it.
type Cross struct {
	N, Agreed     float64
	Rows, Columns []float64 // each rater's margins
	Diagonal      []float64
	labels        []int32 // two for each pattern
}

// NewCross prepares the table of two coders' complete patterns.
func NewCross(patterns *ratings.Ratings) *Cross {
	k := patterns.Scale.Len()
	return &Cross{Rows: make([]float64, k), Columns: make([]float64, k), Diagonal: make([]float64, k), labels: patterns.Label}
}

// Load counts the patterns.
func (c *Cross) Load(counts []float64) *Cross {
	clear(c.Rows)
	clear(c.Columns)
	clear(c.Diagonal)
	var n, agreed float64
	for pattern, count := range counts {
		x, y := c.labels[2*pattern], c.labels[2*pattern+1]
		c.Rows[x] += count
		c.Columns[y] += count
		if n += count; x == y {
			c.Diagonal[x] += count
			agreed += count
		}
	}
	c.N, c.Agreed = n, agreed
	return c
}

// Agreement is the share of items on which the two agree.
func (c *Cross) Agreement() float64 { return c.Agreed / c.N }

func (c *Cross) beyond(chanceDisagreement float64) float64 {
	return beyondChance((c.N-c.Agreed)/c.N, chanceDisagreement)
}

// Kappa is Cohen's (1960), in the short form that a replicate can afford.
func (c *Cross) Kappa() float64 {
	differing := 0.0
	for label, row := range c.Rows {
		differing += row * (c.N - c.Columns[label])
	}
	return c.beyond(differing / (c.N * c.N))
}

// AC1 is Gwet's (2008) on a scale of that many labels, in the same short form.
func (c *Cross) AC1(labels float64) float64 {
	differing := 0.0
	for label, row := range c.Rows {
		share := (row + c.Columns[label]) / (2 * c.N)
		differing += share * (1 - share)
	}
	return c.beyond(1 - gwetFactor(labels, 1-1/labels)*differing)
}

// Binary is one label against the rest: A both, B the first rater only, C the second only, D neither.
type Binary struct{ A, B, C, D float64 }

// Against sets a label against the rest.
func (c *Cross) Against(label int32) Binary {
	both := c.Diagonal[label]
	return Binary{A: both, B: c.Rows[label] - both, C: c.Columns[label] - both, D: c.N - c.Rows[label] - c.Columns[label] + both}
}

// Specific is the agreement specific to the label, which is also the F1 score.
func (t Binary) Specific() float64 { return 2 * t.A / (2*t.A + t.B + t.C) }

// Negated swaps the label with the rest.
func (t Binary) Negated() Binary { return Binary{A: t.D, B: t.C, C: t.B, D: t.A} }

// CellSample is the sample behind kappa's interval: the cells of the table of two coders' complete
// patterns, whose labels are shown at the given places. It returns the patterns in the order of its counts.
func CellSample(job *work.Job, patterns *ratings.Ratings, places []int32) (resample.Sample, *ratings.Ratings) {
	// byCell sorts the patterns column by column, with the given coder's labels as the columns.
	byCell := func(places []int32, columnCoder int) ([]uint64, *ratings.Ratings) {
		keys := make([]uint64, patterns.Len())
		for pattern := range keys {
			keys[pattern] = uint64(places[patterns.Label[2*pattern+columnCoder]])<<32 | uint64(places[patterns.Label[2*pattern+1-columnCoder]])
		}
		return keys, patterns.Pick(job, distinct.SortKeys(job, keys))
	}
	if patterns.Total() <= resample.SmallSample {
		keys, sorted := byCell(places, 1)
		last := uint64(len(places) - 1)
		sample := resample.Sample{Counts: sorted.Count, EmptyLast: keys[len(keys)-1] != last<<32|last}
		for pattern, count := range sorted.Count {
			sample.Cells = append(sample.Cells, resample.Cell{Pattern: int32(pattern), Count: count})
		}
		return sample, sorted
	}
	// Of the table and its transpose, take the lesser, so that it does not matter which rater is first.
	ranks := patterns.Scale.SortedRanks(job)
	keys, sorted := byCell(ranks, 1)
	transposedKeys, transposed := byCell(ranks, 0)
	for i, key := range keys {
		if key != transposedKeys[i] || sorted.Count[i] != transposed.Count[i] {
			if transposedKeys[i] < key || transposedKeys[i] == key && transposed.Count[i] < sorted.Count[i] {
				sorted = transposed
			}
			break
		}
	}
	return resample.Sample{Counts: sorted.Count}, sorted
}
