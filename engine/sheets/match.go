package sheets

import (
	"slices"
	"strconv"

	"hragree/engine/cells"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// Matched is the documents that two sheets share, in the first one's order.
type Matched struct {
	Documents distinct.Texts
	Sides     [2]Side
	Unmatched [2][]string
}

// Match pairs the rows by the columns named in by, or by position where there are none.
func Match(job *work.Job, x, y *Sheet, by []string, fields cells.Schema, remarks *fault.Remarks) (*Matched, error) {
	m := &Matched{Sides: [2]Side{{Sheet: x, name: "x"}, {Sheet: y, name: "y"}}}
	pair := m.byKey
	if len(by) == 0 {
		by, pair = nil, m.byPosition
	}
	rows, _ := x.Table.Rows("x") // read reports its error
	if err := job.Try(2, 50*rows, func(job *work.Job, side int) error { return m.Sides[side].read(job, by, fields) }); err != nil {
		return nil, err
	}
	if err := pair(job); err != nil {
		return nil, err
	}
	if len(by) > 1 {
		remarks.Note("Rows are matched on %s, and were resampled as independent. If rows from one document are alike, the intervals are too narrow.", fault.List(by))
	}
	m.remark(remarks)
	return m, nil
}

func (m *Matched) add(document string, xRow, yRow int32) {
	m.Documents.Append(document)
	m.Sides[0].Rows, m.Sides[1].Rows = append(m.Sides[0].Rows, xRow), append(m.Sides[1].Rows, yRow)
}

func (m *Matched) byKey(job *work.Job) error {
	var known [2]distinct.Set
	var rows [2][]int32
	err := job.Try(2, 50*len(m.Sides[0].Status), func(job *work.Job, i int) error {
		side := &m.Sides[i]
		known[i].Reserve(len(side.Status))
		for row, status := range side.Status {
			if job.Tick(row); status >= duplicate {
				continue
			}
			if number, isNew := known[i].Add(side.keys.At(row)); !isNew {
				return fault.Setting("`%s` has the document %s twice, in rows %d and %d. Remove one, or name more columns in `by` so that each row has its own key.",
					fault.Table(side.name), fault.Quote(shown(side.keys.At(row))), fault.Row(rows[i][number]+1), fault.Row(row+1))
			}
			rows[i] = append(rows[i], int32(row))
		}
		return nil
	})
	if err != nil {
		return err
	}
	taken := make([]bool, len(rows[1]))
	for number, row := range rows[0] {
		job.Tick(number)
		key := known[0].At(number)
		if other := known[1].Find(key); other >= 0 {
			taken[other] = true
			m.add(shown(key), row, rows[1][other])
		} else {
			m.Unmatched[0] = append(m.Unmatched[0], shown(key))
		}
	}
	for number, isTaken := range taken {
		if !isTaken {
			m.Unmatched[1] = append(m.Unmatched[1], shown(known[1].At(number)))
		}
	}
	if m.Documents.Len() == 0 {
		return fault.Setting("The tables have no document in common: `x` has [%s], and `y` has [%s]. Check `by`, and spell the keys alike.",
			fault.List(m.Unmatched[0]), fault.List(m.Unmatched[1]))
	}
	return nil
}

// byPosition skips a row only if it is empty in both tables; skipping it in one would shift every pair below.
func (m *Matched) byPosition(job *work.Job) error {
	x, y := m.Sides[0].Status, m.Sides[1].Status
	rows := min(len(x), len(y))
	if slices.ContainsFunc(slices.Concat(x[rows:], y[rows:]), func(status Status) bool { return status != empty }) {
		return fault.Setting("With `by` NULL the rows are paired by position, but `x` has %d and `y` has %d. Name a key column as `by`.", len(x), len(y))
	}
	for row := range rows {
		job.Tick(row)
		if x[row] != duplicate && y[row] != duplicate && (x[row] != empty || y[row] != empty) {
			m.add(strconv.Itoa(row+1), int32(row), int32(row))
		}
	}
	if m.Documents.Len() == 0 {
		return fault.Setting("Every row of the tables is empty or a duplicate, so there is nothing to compare.")
	}
	return nil
}

func (m *Matched) remark(remarks *fault.Remarks) {
	for _, side := range m.Sides {
		var all, matched [empty + 1]int
		for _, status := range side.Status {
			all[status]++
		}
		for _, row := range side.Rows {
			matched[side.Status[row]]++
		}
		if all[duplicate] > 0 {
			remarks.Note("%d row(s) of %s duplicate another document and are left out.", all[duplicate], side.name)
		}
		if matched[Unread]+matched[Incomplete] > 0 {
			remarks.Note("In %s, %d document(s) failed or were skipped and are unknown in every field, and %d are incomplete, so their empty cells are unknown.",
				side.name, matched[Unread], matched[Incomplete])
		}
	}
	if len(m.Unmatched[0])+len(m.Unmatched[1]) > 0 {
		remarks.Note("%d document(s) are only in x and %d only in y. They are not compared; see `unmatched`.", len(m.Unmatched[0]), len(m.Unmatched[1]))
	}
	spelled := map[string]string{}
	for _, key := range m.Unmatched[0] {
		spelled[labels.Fold(key)] = key
	}
	var twins []string
	for _, key := range m.Unmatched[1] {
		if twin, ok := spelled[labels.Fold(key)]; ok {
			twins = append(twins, twin, key)
		}
	}
	if twins != nil {
		remarks.Warn("Some unmatched documents differ only in case: %s. If they are the same, spell them alike.", fault.List(twins))
	}
}
