package ratings

import (
	"math"
	"slices"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// longRows is a row per label. Items and coders are keys; without coders, coders.Codes is nil.
type longRows struct {
	items, coders data.Column
	labels        []int32
	times, counts []int64 // of the row's label and of its item; nil for one each
}

func (r *reader) long() (*Ratings, error) {
	if r.Item == "" || r.Label == "" || len(r.Coder) > 1 {
		return nil, fault.Setting("The long layout needs one column named as `item` and one as `label`, and takes at most one as `coder`. "+
			"The columns are %s.", fault.List(r.Data.Names))
	}
	built := &Ratings{}
	rows, err := r.longRows(built)
	if err != nil {
		return nil, err
	}
	if rows.coders.Codes == nil {
		err = rows.collectAnonymous(r.job, built)
	} else {
		err = r.collectByCoder(rows, built)
	}
	if err != nil {
		return nil, err
	}
	counts, err := rows.itemCounts(r.job)
	if err != nil {
		return nil, err
	}
	ids := data.Listing(rows.items.Values)
	return built.withCounts(r.job, &ids, counts), nil
}

// longRows reads the columns, and gives the ratings their scale and coders.
func (r *reader) longRows(built *Ratings) (*longRows, error) {
	if err := data.CheckSize(r.rows); err != nil {
		return nil, err
	}
	names := append([]string{r.Label, r.Item}, r.Coder...)
	sources := make([]data.Source, len(names))
	for i, argument := range []string{"label", "item", "coder"}[:len(names)] {
		var err error
		if sources[i], err = r.take(argument, names[i]); err != nil {
			return nil, err
		}
	}
	rows := &longRows{}
	err := r.job.Try(len(sources), 10*r.rows, func(job *work.Job, i int) error {
		column, err := sources[i].Read(job)
		switch {
		case err != nil:
			return err
		case i == 0:
			var recode [][]int32
			if built.Scale, recode, err = labels.Unify(job, names, []data.Column{column}, r.options, &r.remarks); err != nil {
				return err
			}
			rows.labels = recoded(job, column.Codes, recode[0])
		case i == 1:
			rows.items = labels.Keys(job, &column)
		default:
			// Sorted, so that the order of the rows cannot decide which of two raters is the reference.
			rows.coders = labels.Keys(job, &column)
			listing := data.Listing(rows.coders.Values)
			keys := listing.Strings()
			order := labels.SortKeys(job, keys, &column)
			built.Coders = distinct.Pick(keys, order)
			rows.coders.Codes = recoded(job, rows.coders.Codes, distinct.Invert(order))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if rows.times, err = r.rowCounts("count", r.Count); err != nil {
		return nil, err
	}
	// One coder gives a label once, so beside a coder a count can only be the item's.
	if r.Coder != nil && rows.times != nil {
		rows.times, rows.counts = nil, rows.times
	} else if rows.counts, err = r.rowCounts("item_count", r.ItemCount); err != nil {
		return nil, err
	}
	if slices.Contains(rows.labels, data.Missing) || slices.Contains(rows.items.Codes, data.Missing) || slices.Contains(rows.coders.Codes, data.Missing) {
		err = r.checkGaps(rows, &built.Scale)
	}
	return rows, err
}

// checkGaps refuses a label with no item or coder. A row with neither gets no item and no coder.
func (r *reader) checkGaps(rows *longRows, scale *labels.Scale) error {
	var blanks int64
	rows.items.Codes = slices.Clone(rows.items.Codes)
	for row, label := range rows.labels {
		r.job.Tick(row)
		noItem, noCoder := rows.items.Codes[row] == data.Missing, rows.coders.Codes != nil && rows.coders.Codes[row] == data.Missing
		switch {
		case label == data.Missing && (noItem || noCoder):
			if rows.items.Codes[row] = data.Missing; rows.coders.Codes != nil {
				rows.coders.Codes[row] = data.Missing
			}
		case label == data.Missing:
			blanks += countAt(rows.times, row) * countAt(rows.counts, row)
		case noItem:
			return fault.Setting("Row %d has a label but nothing in %s. Fill in its item, or remove the row.", fault.Row(row+1), fault.Column(r.Item))
		case noCoder:
			return fault.Setting("Row %d has a label but nothing in %s. Fill in its coder, or remove the row.", fault.Row(row+1), fault.Column(r.Coder[0]))
		}
	}
	noteBlankSets(scale, blanks, &r.remarks)
	return nil
}

func countAt(counts []int64, row int) int64 {
	if counts == nil {
		return 1
	}
	return counts[row]
}

func recoded(job *work.Job, codes, recode []int32) []int32 {
	all := make([]int32, len(codes))
	job.Ranges(len(codes), 1, func(from, to int) {
		out := all[from:to]
		for row, code := range codes[from:to] {
			if code != data.Missing {
				code = recode[code]
			}
			out[row] = code
		}
	})
	return all
}

func (rows *longRows) collectAnonymous(job *work.Job, built *Ratings) error {
	start, order := distinct.Group(job, rows.items.Codes, rows.items.Values.Len())
	built.Start, built.Label = make([]int32, len(start)), make([]int32, 0, len(order))
	for item := range len(start) - 1 {
		job.Tick(item)
		var size int64
		for _, row := range order[start[item]:start[item+1]] {
			if rows.labels[row] == data.Missing || countAt(rows.times, int(row)) == 0 {
				continue
			}
			built.Label = append(built.Label, rows.labels[row])
			if rows.times != nil {
				built.Times, size = append(built.Times, int32(rows.times[row])), size+rows.times[row]
			}
		}
		if err := checkItemSize(size); err != nil {
			return err
		}
		built.Start[item+1] = int32(len(built.Label))
	}
	return nil
}

func checkItemSize(size int64) error {
	if size > data.MostLabels {
		return fault.New(fault.TooLarge, "One item has %d labels; the most is %d.", size, data.MostLabels)
	}
	return nil
}

// byItemAndCoder sorts the rows by item, then coder, then row. An entry is a coder and a label + 1.
func (rows *longRows) byItemAndCoder(job *work.Job) (start []int32, entries []uint64) {
	slots := distinct.NewSlots(job, rows.items.Codes, rows.items.Values.Len())
	entries = make([]uint64, slots.Len())
	// Each step is a short loop of its own, so that its cache misses overlap.
	var places [1 << 10]int32
	for from := 0; from < len(rows.labels); from += len(places) {
		job.Tick(from | (len(places) - 1))
		items := rows.items.Codes[from:min(len(rows.labels), from+len(places))]
		for i, item := range items {
			if item != data.Missing {
				places[i] = slots.Take(item)
			}
		}
		for i, item := range items {
			if item != data.Missing {
				entries[places[i]] = entryOf(rows.coders.Codes[from+i], rows.labels[from+i]+1)
			}
		}
	}
	start = slots.Starts()
	job.Ranges(len(start)-1, 30, func(from, to int) {
		for item := from; item < to; item++ {
			slices.SortStableFunc(entries[start[item]:start[item+1]], func(a, b uint64) int { return int(a>>32) - int(b>>32) })
		}
	})
	return start, entries
}

// collectByGrid needs no sort, where the rows fill much of a grid of items by coders. It gives up at a repeat.
func (rows *longRows) collectByGrid(job *work.Job, built *Ratings) bool {
	items, coders := rows.items.Values.Len(), len(built.Coders)
	if items*coders > min(3*len(rows.labels), math.MaxInt32) {
		return false
	}
	grid, placed := work.Table[int32](items*coders), 0 // label + 2, and 0 where there is no row
	for item, coder, label := rows.items.Codes, rows.coders.Codes, rows.labels; len(label) > 0; {
		placed += place(grid, int32(coders), work.Next(job, &item), work.Next(job, &coder), work.Next(job, &label))
	}
	start, by, size := make([]int32, items+1), make([]int32, len(rows.labels)+1), 0
	for item := range items {
		job.Tick(item)
		for coder, cell := range grid[item*coders:][:coders] {
			grid[size], by[size] = cell-2, int32(coder)
			size, placed = size+work.Below(1, uint32(cell)), placed-work.Below(0, uint32(cell))
		}
		start[item+1] = int32(size)
	}
	built.Start, built.Label, built.Coder = start, grid[:size], by[:size]
	return placed == 0
}

//go:noinline
func place(grid []int32, width int32, items, coders, labels []int32) (placed int) {
	coders, labels = coders[:len(items)], labels[:len(items)]
	for row, item := range items {
		if item != data.Missing {
			grid[item*width+coders[row]] = labels[row] + 2
			placed++
		}
	}
	return placed
}

// collectByCoder keeps one label for each item and coder.
func (r *reader) collectByCoder(rows *longRows, built *Ratings) error {
	if rows.collectByGrid(r.job, built) {
		return nil
	}
	start, entries := rows.byItemAndCoder(r.job)
	given, by, size := make([]int32, len(entries)), make([]int32, len(entries)), int32(0)
	var repeated, firstItem, firstCoder int32
	built.Start = make([]int32, len(start))
	for item := range int32(len(start) - 1) {
		r.job.Tick(int(item))
		previous, times := data.Missing, 0
		for _, entry := range entries[start[item]:start[item+1]] {
			coder, label := int32(entry>>32), int32(entry)-1
			if times++; coder != previous {
				previous, times = coder, 1
			} else if times == 2 {
				if repeated++; repeated == 1 {
					firstItem, firstCoder = item, coder
				}
			}
			switch {
			case label == data.Missing:
			case times == 1 || size == built.Start[item] || by[size-1] != coder:
				given[size], by[size], size = label, coder, size+1
			case r.Repeats == "last":
				given[size-1] = label
			}
		}
		built.Start[item+1] = size
	}
	built.Label, built.Coder = given[:size], by[:size]
	if repeated > 0 && r.Repeats == "error" {
		var twice []int
		for row := 0; len(twice) < 2; row++ {
			if rows.items.Codes[row] == firstItem && rows.coders.Codes[row] == firstCoder {
				twice = append(twice, row+1)
			}
		}
		return Repeated(rows.items.Values.At(int(firstItem)).String(), built.Coders[firstCoder], int64(repeated-1), twice...)
	}
	if repeated > 0 {
		r.remarks.Note("%d pair(s) of item and coder appear more than once; the %s label of each was kept.", repeated, r.Repeats)
	}
	return nil
}

// Repeated is the error for an item and a coder that appear twice, in the given rows if they are known.
func Repeated(item, coder string, others int64, rows ...int) error {
	where, args := "", []any{fault.Quote(item), fault.Quote(coder)}
	if len(rows) == 2 {
		where, args = " (rows %d and %d)", append(args, fault.Row(rows[0]), fault.Row(rows[1]))
	}
	return fault.Setting("The item %s and the coder %s appear more than once"+where+", as do %d other pair(s). "+
		"Remove the extra rows, or keep one label of each with repeats = \"first\" or \"last\".", append(args, others)...)
}

func (rows *longRows) itemCounts(job *work.Job) ([]int64, error) {
	if rows.counts == nil {
		return nil, nil
	}
	const unseen = -1
	counts := slices.Repeat([]int64{unseen}, rows.items.Values.Len())
	for row, item := range rows.items.Codes {
		switch job.Tick(row); {
		case item == data.Missing:
		case counts[item] != unseen && counts[item] != rows.counts[row]:
			return nil, fault.Setting("The item %s has the counts %d and %d. With `coder`, `count` is the number of items like it, "+
				"and must be the same in all its rows.", fault.Quote(rows.items.At(row).String()), counts[item], rows.counts[row])
		default:
			counts[item] = rows.counts[row]
		}
	}
	for item, count := range counts {
		counts[item] = max(0, count) // an item whose only row had no coder and no label
	}
	return counts, nil
}
