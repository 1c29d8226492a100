package sheets

import (
	"bytes"
	"slices"
	"strconv"

	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// Matched is the documents that two sheets share, in the first one's order.
type Matched struct {
	Documents data.Column // their keys, as text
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
	if len(by) == 1 {
		m.readKeysTogether(job, by[0])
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

// readKeysTogether gives both sides one list of keys, where their texts allow it, so that equal codes
// match. It leaves any error to read.
func (m *Matched) readKeysTogether(job *work.Job, name string) {
	var sources [2]data.Source
	for i, side := range &m.Sides {
		at := slices.Index(side.Table.Names, name)
		if at < 0 {
			return
		}
		sources[i] = side.Table.Columns[at]
	}
	if columns, _ := data.ReadShared(job, sources); columns != nil && labels.AreKeys(job, &columns[0].Values) {
		m.Sides[0].keys, m.Sides[1].keys = columns[0], columns[1]
	}
}

func (m *Matched) add(key, xRow, yRow int32) {
	m.Documents.Codes = append(m.Documents.Codes, key)
	m.Sides[0].Rows, m.Sides[1].Rows = append(m.Sides[0].Rows, xRow), append(m.Sides[1].Rows, yRow)
}

// rowsByKey returns the row that has each key, or data.Missing where only a row that is left out has it.
func (s *Side) rowsByKey() ([]int32, error) {
	rows := slices.Repeat([]int32{data.Missing}, s.keys.Values.Len())
	for row, key := range s.keys.Codes {
		switch {
		case s.Status[row] >= duplicate:
		case rows[key] != data.Missing:
			return nil, fault.Setting("`%s` has the document %s twice, in rows %d and %d. Remove one, or name more columns in `by` so that each row has its own key.",
				fault.Table(s.name), fault.Quote(shown(s.keys.At(row).Text)), fault.Row(rows[key]+1), fault.Row(row+1))
		default:
			rows[key] = int32(row)
		}
	}
	return rows, nil
}

func (m *Matched) byKey(job *work.Job) error {
	x, y := &m.Sides[0], &m.Sides[1]
	if _, err := x.rowsByKey(); err != nil {
		return err
	}
	yRows, err := y.rowsByKey()
	if err != nil {
		return err
	}
	xKeys, partners := &x.keys.Values.Texts, partnersOf(job, &x.keys, &y.keys)
	m.Documents = data.Column{Codes: make([]int32, 0, len(partners)), Values: x.keys.Values}
	if bytes.Contains(xKeys.Bytes, []byte(keyJoint)) {
		m.Documents.Values.Texts = data.BuildTexts(job, xKeys.Len(), func(out []byte, key int) []byte { return append(out, shown(xKeys.At(key))...) })
	}
	x.Rows, y.Rows = make([]int32, 0, len(partners)), make([]int32, 0, len(partners))
	for row, key := range x.keys.Codes {
		if job.Tick(row); x.Status[row] >= duplicate {
			continue
		}
		if partner := partners[key]; partner >= 0 && yRows[partner] != data.Missing {
			m.add(key, int32(row), yRows[partner])
			yRows[partner] = data.Missing
		} else {
			m.Unmatched[0] = append(m.Unmatched[0], shown(xKeys.At(int(key))))
		}
	}
	for row, key := range y.keys.Codes {
		if y.Status[row] < duplicate && yRows[key] != data.Missing {
			m.Unmatched[1] = append(m.Unmatched[1], shown(y.keys.At(row).Text))
		}
	}
	if m.Documents.Len() == 0 {
		return fault.Setting("The tables have no document in common: `x` has [%s], and `y` has [%s]. Check `by`, and spell the keys alike.",
			fault.List(m.Unmatched[0]), fault.List(m.Unmatched[1]))
	}
	return nil
}

// partnersOf returns y's code for each of x's keys, or -1.
func partnersOf(job *work.Job, x, y *data.Column) []int32 {
	if x.SharesValues(y) {
		return distinct.Sequence(x.Values.Len())
	}
	known, partners := distinct.SetOf(job, y.Values.Texts), make([]int32, x.Values.Len())
	job.Ranges(len(partners), 30, func(from, to int) {
		var batch [distinct.Batch]string
		for ; from < to; from += len(batch) {
			keys := batch[:min(len(batch), to-from)]
			for i := range keys {
				keys[i] = x.Values.Texts.At(from + i)
			}
			known.FindAll(keys, partners[from:])
		}
	})
	return partners
}

// byPosition skips a row only if it is empty in both tables; skipping it in one would shift every pair below.
func (m *Matched) byPosition(job *work.Job) error {
	x, y := m.Sides[0].Status, m.Sides[1].Status
	rows := min(len(x), len(y))
	if slices.ContainsFunc(slices.Concat(x[rows:], y[rows:]), func(status Status) bool { return status != empty }) {
		return fault.Setting("With `by` NULL the rows are paired by position, but `x` has %d and `y` has %d. Name a key column as `by`.", len(x), len(y))
	}
	m.Documents.Values.Texts = data.BuildTexts(job, rows, func(out []byte, row int) []byte { return strconv.AppendInt(out, int64(row+1), 10) })
	for row := range rows {
		job.Tick(row)
		if x[row] != duplicate && y[row] != duplicate && (x[row] != empty || y[row] != empty) {
			m.add(int32(row), int32(row), int32(row))
		}
	}
	if m.Documents.Len() == 0 {
		return fault.Setting("Every row of the tables is empty or a duplicate, so there is nothing to compare.")
	}
	return nil
}

func (m *Matched) remark(remarks *fault.Remarks) {
	for i := range m.Sides {
		side := &m.Sides[i]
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
		if side.AllRead = matched[Unread]+matched[Incomplete] == 0; !side.AllRead {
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
