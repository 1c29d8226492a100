package ratings

import (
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
	start, order := distinct.Group(r.job, rows.items.Codes, rows.items.Values.Len())
	built.Start, built.Label = make([]int32, len(start)), make([]int32, 0, len(order))
	if rows.coders.Codes == nil {
		err = rows.collectAnonymous(r.job, built, start, order)
	} else {
		err = r.collectByCoder(rows, built, start, order)
	}
	if err != nil {
		return nil, err
	}
	counts, err := rows.itemCounts(start, order)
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
			rows.labels = make([]int32, r.rows)
			recodeInto(job, rows.labels, column.Codes, recode[0])
		case i == 1:
			rows.items = labels.Keys(job, &column)
		default:
			// Sorted, so that the order of the rows cannot decide which of two raters is the reference.
			rows.coders = labels.Keys(job, &column)
			listing := data.Listing(rows.coders.Values)
			keys := listing.Strings()
			order := labels.SortKeys(job, keys, &column)
			built.Coders = distinct.Pick(keys, order)
			recodeInto(job, rows.coders.Codes, rows.coders.Codes, distinct.Invert(order))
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
	var blanks int64
	for row, label := range rows.labels {
		r.job.Tick(row)
		noItem, noCoder := rows.items.Codes[row] == data.Missing, rows.coders.Codes != nil && rows.coders.Codes[row] == data.Missing
		switch {
		case label == data.Missing && (noItem || noCoder):
			rows.items.Codes[row] = data.Missing
		case label == data.Missing:
			blanks += countAt(rows.times, row) * countAt(rows.counts, row)
		case noItem:
			return nil, fault.Setting("Row %d has a label but nothing in %s. Fill in its item, or remove the row.", fault.Row(row+1), fault.Column(r.Item))
		case noCoder:
			return nil, fault.Setting("Row %d has a label but nothing in %s. Fill in its coder, or remove the row.", fault.Row(row+1), fault.Column(r.Coder[0]))
		}
	}
	noteBlankSets(&built.Scale, blanks, &r.remarks)
	return rows, nil
}

func countAt(counts []int64, row int) int64 {
	if counts == nil {
		return 1
	}
	return counts[row]
}

func recodeInto(job *work.Job, out, codes, recode []int32) {
	job.Ranges(len(codes), 1, func(from, to int) {
		for row := from; row < to; row++ {
			if out[row] = codes[row]; codes[row] != data.Missing {
				out[row] = recode[codes[row]]
			}
		}
	})
}

func (rows *longRows) collectAnonymous(job *work.Job, built *Ratings, start, order []int32) error {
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

// collectByCoder keeps one label for each item and coder.
func (r *reader) collectByCoder(rows *longRows, built *Ratings, start, order []int32) error {
	built.Coder = make([]int32, 0, len(order))
	var entries []uint64 // coder in the high half, row in the low half
	var firstRepeat []uint64
	repeated := 0
	for item := range len(start) - 1 {
		r.job.Tick(item)
		entries = entries[:0]
		for _, row := range order[start[item]:start[item+1]] {
			entries = append(entries, uint64(rows.coders.Codes[row])<<32|uint64(row))
		}
		slices.Sort(entries)
		for i, entry := range entries {
			coder, label := int32(entry>>32), rows.labels[uint32(entry)]
			if i > 0 && entries[i-1]>>32 == entry>>32 && (i == 1 || entries[i-2]>>32 != entry>>32) {
				if repeated++; firstRepeat == nil {
					firstRepeat = slices.Clone(entries[i-1 : i+1])
				}
			}
			switch last := len(built.Label) - 1; {
			case label == data.Missing:
			case last < int(built.Start[item]) || built.Coder[last] != coder:
				built.Label, built.Coder = append(built.Label, label), append(built.Coder, coder)
			case r.Repeats == "last":
				built.Label[last] = label
			}
		}
		built.Start[item+1] = int32(len(built.Label))
	}
	if repeated > 0 && r.Repeats == "error" {
		row := int(uint32(firstRepeat[0]))
		return Repeated(rows.items.At(row).String(), built.Coders[firstRepeat[0]>>32], int64(repeated-1), row+1, int(uint32(firstRepeat[1]))+1)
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

func (rows *longRows) itemCounts(start, order []int32) ([]int64, error) {
	if rows.counts == nil {
		return nil, nil
	}
	counts := make([]int64, len(start)-1)
	for item := range counts {
		for i, row := range order[start[item]:start[item+1]] {
			if i > 0 && rows.counts[row] != counts[item] {
				return nil, fault.Setting("The item %s has the counts %d and %d. With `coder`, `count` is the number of items like it, "+
					"and must be the same in all its rows.", fault.Quote(rows.items.At(int(row)).String()), counts[item], rows.counts[row])
			}
			counts[item] = rows.counts[row]
		}
	}
	return counts, nil
}
