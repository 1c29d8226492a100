package ratings

import (
	"math"
	"slices"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// MostItems is the most items that counts may add up to; a float64 holds every count below it.
const MostItems = 1_000_000_000_000_000

// Spec says how a table holds ratings. Its members are the arguments of hr_ratings.
type Spec struct {
	Data       data.Table  `json:"data"`
	Layout     string      `json:"layout"`
	Item       string      `json:"item"`
	Coder      []string    `json:"coder"`
	Label      string      `json:"label"`
	Count      string      `json:"count"`
	Categories data.Source `json:"categories"`
	Sep        string      `json:"sep"`
	Repeats    string      `json:"repeats"`
	// ItemCount is for long data that a database has reduced: the number of items like this one.
	ItemCount string `json:"item_count"`
}

// Use says what the caller does with the ratings.
type Use struct {
	Argument string // what messages call the data
	// Least, if not 0, says that the caller needs neither ids nor the order of the items, once more
	// than OrderedItems of them have this many labels. Equal rows may then be merged as they are read.
	Least int
}

// OrderedItems is the most items at which a result depends on their order, through the bootstrap.
const OrderedItems = 1000

// reader holds a Spec while it is read.
type reader struct {
	Spec
	Use
	job     *work.Job
	rows    int
	options labels.Options
	remarks fault.Remarks
	taken   map[int]string // the argument that named each column
}

// Read builds ratings from a table.
func Read(job *work.Job, spec Spec, use Use) (*Ratings, error) {
	r := reader{Spec: spec, Use: use, job: job, options: labels.Options{Separator: spec.Sep}, taken: map[int]string{}}
	if r.Layout == "" {
		r.Layout = "wide"
	}
	if r.Repeats == "" {
		r.Repeats = "error"
	}
	layout, err := fault.Choose("layout", r.Layout, "wide", "long", "table", "counts")
	if err != nil {
		return nil, err
	}
	if _, err := fault.Choose("repeats", r.Repeats, "error", "first", "last"); err != nil {
		return nil, err
	}
	if r.ItemCount != "" && (r.Layout != "long" || r.Coder != nil && r.Count != "") {
		return nil, fault.Setting("`item_count` is for the long layout; in the others, and beside `coder`, `count` does its job.")
	}
	if r.rows, err = r.Data.Rows(r.Argument); err != nil {
		return nil, err
	}
	if r.rows == 0 {
		return nil, fault.Setting("`%s` has no rows; give a table of ratings.", r.Argument)
	}
	if r.Categories != nil {
		categories, err := data.ReadAll(job, r.Categories)
		if err != nil {
			return nil, err
		}
		r.options.Categories = &categories[0]
	}
	built, err := []func() (*Ratings, error){r.wide, r.long, r.table, r.counts}[layout]()
	if err != nil {
		return nil, err
	}
	built.Remarks = r.remarks
	return built, nil
}

// forbid refuses an argument that the layout would have to ignore.
func (r *reader) forbid(arguments ...string) error {
	given := map[string]bool{"coder": r.Coder != nil, "label": r.Label != "", "count": r.Count != ""}
	for _, argument := range arguments {
		if given[argument] {
			return fault.Setting("`%s` has no meaning in the %s layout. Leave it out, or state the `layout` that the data has.", argument, r.Layout)
		}
	}
	return nil
}

// take finds the column that an argument names.
func (r *reader) take(argument, name string) (data.Source, error) {
	at, err := r.Data.Find(name, argument, r.Argument)
	if err != nil {
		return nil, err
	}
	if earlier, ok := r.taken[at]; ok {
		return nil, fault.Setting("`%s` names the column %s, which `%s` has named already; a column has one role.", argument, fault.Quote(name), earlier)
	}
	r.taken[at] = argument
	return r.Data.Columns[at], nil
}

// column reads the column that an argument names, if it names one.
func (r *reader) column(argument, name string) (*data.Column, error) {
	if name == "" {
		return nil, nil
	}
	source, err := r.take(argument, name)
	if err != nil {
		return nil, err
	}
	columns, err := data.ReadAll(r.job, source)
	if err != nil {
		return nil, err
	}
	return &columns[0], nil
}

// rest reads the columns that no argument has named.
func (r *reader) rest() ([]string, []data.Column, error) {
	var names []string
	var sources []data.Source
	for at, name := range r.Data.Names {
		if _, ok := r.taken[at]; !ok {
			names, sources = append(names, name), append(sources, r.Data.Columns[at])
		}
	}
	columns, err := ReadPaired(r.job, names, sources, &r.remarks)
	return names, columns, err
}

// rowCounts reads the column of counts that an argument names, if it names one.
func (r *reader) rowCounts(argument, name string) ([]int64, error) {
	column, err := r.column(argument, name)
	if column == nil {
		return nil, err
	}
	return frequencies(r.job, name, column, false)
}

// frequencies reads a column of whole numbers from 0.
func frequencies(job *work.Job, name string, column *data.Column, blankIsZero bool) ([]int64, error) {
	const unread = -1
	numbers := slices.Repeat([]int64{unread}, column.Values.Len())
	counts := make([]int64, column.Len())
	var total int64
	for row, code := range column.Codes {
		job.Tick(row)
		if code != data.Missing && numbers[code] != unread {
			counts[row] = numbers[code]
		} else if text := labels.Key(column.At(row)); text != "" || !blankIsZero {
			value, ok := data.ParseNumber(text)
			if !ok || value.Number < 0 || value.Number != math.Trunc(value.Number) {
				return nil, fault.Setting("%s has %s in row %d, where a count should be: a whole number from 0.", fault.Column(name), fault.Quote(text), fault.Row(row+1))
			}
			counts[row] = int64(min(value.Number, MostItems+1))
			numbers[code] = counts[row]
		}
		if total += counts[row]; total > MostItems {
			return nil, tooManyItems()
		}
	}
	return counts, nil
}

func tooManyItems() error {
	return fault.New(fault.TooLarge, "The counts add up to more than %d items, the most that one call takes.", MostItems)
}

func (r *reader) rowNames() (*data.Column, error) {
	if r.Data.RowNames == nil {
		return nil, nil
	}
	names, err := r.Data.RowNames.Read(r.job)
	return &names, err
}

// itemRows reads the ids and counts of a layout with a row per item. A row that `repeats` leaves out
// gets the count 0.
func (r *reader) itemRows() (ids *data.Column, counts []int64, err error) {
	if counts, err = r.rowCounts("count", r.Count); err != nil {
		return nil, nil, err
	}
	column, err := r.column("item", r.Item)
	if column == nil {
		if err == nil && r.Least == 0 {
			ids, err = r.rowNames()
		}
		return ids, counts, err
	}
	keys := labels.Keys(r.job, column)
	kept := make([]int, keys.Values.Len()) // row + 1
	repeated := 0
	for row, key := range keys.Codes {
		r.job.Tick(row)
		switch {
		case key == data.Missing:
		case kept[key] == 0:
			kept[key] = row + 1
		case r.Repeats == "error":
			return nil, nil, fault.Setting("The item %s is in rows %d and %d, but the %s layout has one row per item. "+
				"If each row is one label, set `layout` to \"long\"; to keep one row, set `repeats` to \"first\" or \"last\".",
				fault.Quote(keys.At(row).String()), fault.Row(kept[key]), fault.Row(row+1), r.Layout)
		default:
			if repeated++; counts == nil {
				counts = slices.Repeat([]int64{1}, r.rows)
			}
			if r.Repeats == "first" {
				counts[row] = 0
			} else {
				counts[kept[key]-1], kept[key] = 0, row+1
			}
		}
	}
	if repeated > 0 {
		r.remarks.Note("%d row(s) repeat an item; the %s row of each item was kept.", repeated, r.Repeats)
	}
	return &keys, counts, nil
}

// withCounts attaches ids and counts, and leaves out the items that are counted 0 times.
func (r *Ratings) withCounts(job *work.Job, ids *data.Column, counts []int64) *Ratings {
	r.IDs, r.Count = ids, counts
	if !slices.Contains(counts, 0) {
		return r
	}
	items := []int32{}
	for item, count := range counts {
		if count > 0 {
			items = append(items, int32(item))
		}
	}
	return r.pickWithIDs(job, items)
}

func noteBlankSets(scale *labels.Scale, blanks int64, remarks *fault.Remarks) {
	if scale.Sets && blanks > 0 {
		remarks.Note("%d blank cell(s) are read as missing, not as the empty set. Give an empty list, or a word of its own, for \"none of these\".", blanks)
	}
}
