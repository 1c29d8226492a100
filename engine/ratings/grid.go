package ratings

import (
	"slices"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// grid is a row per item and a column per coder, on one scale.
type grid struct {
	names  []string
	rows   int
	codes  [][]int32
	recode [][]int32
	counts []int64
	scale  labels.Scale
}

func newGrid(job *work.Job, names []string, columns []data.Column, counts []int64, options labels.Options, least int, remarks *fault.Remarks) (*grid, error) {
	g := &grid{names: names, rows: columns[0].Len(), counts: counts}
	var err error
	if g.scale, g.recode, err = labels.Unify(job, names, columns, options, remarks); err != nil {
		return nil, err
	}
	for _, column := range columns {
		g.codes = append(g.codes, column.Codes)
	}
	if least > 0 {
		g.mergeRows(job, least)
	}
	return g, nil
}

func (g *grid) label(row, coder int) int32 {
	if code := g.codes[coder][row]; code != data.Missing {
		return g.recode[coder][code]
	}
	return data.Missing
}

// mergeRows counts equal rows in a table with a cell for every possible row, where that table is small.
func (g *grid) mergeRows(job *work.Job, least int) {
	possible := 1
	for _, recode := range g.recode {
		if possible *= len(recode) + 1; possible > min(g.rows, 1<<20) || g.rows <= OrderedItems {
			return
		}
	}
	merged := grid{names: g.names, codes: make([][]int32, len(g.codes)), recode: g.recode, scale: g.scale}
	var usable int64
	for cell, count := range g.countCells(job, possible) {
		if count == 0 {
			continue
		}
		size := 0
		for coder := len(g.codes) - 1; coder >= 0; coder-- {
			radix := len(g.recode[coder]) + 1
			merged.codes[coder] = append(merged.codes[coder], int32(cell%radix-1))
			cell /= radix
			if merged.label(merged.rows, coder) != data.Missing {
				size++
			}
		}
		merged.counts = append(merged.counts, count)
		merged.rows++
		if size >= least {
			usable += count
		}
	}
	if usable > OrderedItems {
		*g = merged
	}
}

func (g *grid) countCells(job *work.Job, possible int) []int64 {
	const stretch, task = 1 << 10, 1 << 16
	tables := make(chan []int64, (g.rows+task-1)/task)
	job.Workers(cap(tables), g.rows*len(g.codes), func(*work.Job) func(int) {
		table := make([]int64, possible)
		tables <- table
		var buffer [stretch]int32
		return func(part int) {
			for from, end := part*task, min(g.rows, (part+1)*task); from < end; from += stretch {
				// A row's cell is its codes read as the digits of one number, each raised by one.
				cells, base, last := g.codes[0][from:min(end, from+stretch)], int32(1), len(g.codes)-1
				for coder := 1; coder <= last; coder++ {
					radix := int32(len(g.recode[coder]) + 1)
					if base = base*radix + 1; coder < last {
						cells = addDigit(buffer[:], cells, g.codes[coder][from:], radix)
					} else {
						addCells(table, cells, g.codes[coder][from:], radix, base, g.counts, from)
					}
				}
			}
		}
	})
	close(tables)
	total := <-tables
	for table := range tables {
		for cell, count := range table {
			total[cell] += count
		}
	}
	return total
}

// The inner loops are functions of their own, so that they keep their state in registers.

//go:noinline
func addDigit(out, cells, codes []int32, radix int32) []int32 {
	out, codes = out[:len(cells)], codes[:len(cells)]
	for i, cell := range cells {
		out[i] = cell*radix + codes[i]
	}
	return out
}

//go:noinline
func addCells(table []int64, cells, codes []int32, radix, base int32, counts []int64, firstRow int) {
	codes = codes[:len(cells)]
	if counts != nil {
		for i, cell := range cells {
			table[cell*radix+codes[i]+base] += counts[firstRow+i]
		}
		return
	}
	for i, cell := range cells {
		table[cell*radix+codes[i]+base]++
	}
}

func (g *grid) ratings(job *work.Job, ids *data.Column, remarks *fault.Remarks) *Ratings {
	r := &Ratings{Scale: g.scale, Coders: g.names, Start: make([]int32, g.rows+1), Count: g.counts}
	// A stretch of rows at a time, column by column, keeps both the reads and the writes in the cache.
	stretch := max(256, 1<<13/len(g.codes))
	eachColumn := func(visit func(first, coder int, codes []int32)) {
		job.Each((g.rows+stretch-1)/stretch, 2*g.rows*len(g.codes), func(_ *work.Job, part int) {
			for coder, codes := range g.codes {
				visit(part*stretch, coder, codes[part*stretch:min(g.rows, (part+1)*stretch)])
			}
		})
	}
	mapsToMissing := make([]bool, len(g.recode))
	for coder, recode := range g.recode {
		mapsToMissing[coder] = slices.Contains(recode, data.Missing)
	}
	eachColumn(func(first, coder int, codes []int32) {
		sizes, lookUp := r.Start[first+1:][:len(codes)], mapsToMissing[coder]
		for i, code := range codes {
			if lookUp {
				code = g.label(first+i, coder)
			}
			sizes[i] += 1 + code>>31 // 0 for data.Missing
		}
	})
	var blanks int64
	for row := range g.rows {
		job.Tick(row)
		blanks += int64(len(g.codes)-int(r.Start[row+1])) * r.CountOf(row)
		r.Start[row+1] += r.Start[row]
	}
	noteBlankSets(&g.scale, blanks, remarks)
	r.Label, r.Coder = make([]int32, r.Start[g.rows]), make([]int32, r.Start[g.rows])
	ends := slices.Clone(r.Start)
	eachColumn(func(first, coder int, codes []int32) {
		next, recode, label, by := ends[first:][:len(codes)], g.recode[coder], r.Label, r.Coder
		for i, code := range codes {
			if code != data.Missing && recode[code] != data.Missing {
				label[next[i]], by[next[i]] = recode[code], int32(coder)
				next[i]++
			}
		}
	})
	return r.withCounts(job, ids, g.counts)
}
