package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"hragree/engine/cells"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/report"
	"hragree/engine/resample"
	"hragree/engine/sheets"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// ExtractRequest holds the arguments of gr_extract_agreement.
type ExtractRequest struct {
	X      sheets.Sheet `json:"x"`
	Y      sheets.Sheet `json:"y"`
	Fields cells.Schema `json:"fields"`
	Levels FieldLevels  `json:"levels"`
	By     []string     `json:"by"` // empty pairs the rows by position
	// Without it, Pairs and Originals are withheld. They take longer to make than all the rest.
	WithPairs bool `json:"pairs"`
	Resampling
}

// FieldLevels are declared levels by field. The level of the field "" is that of every other one.
type FieldLevels map[string]stat.Level

// DefaultExtract holds the default arguments.
func DefaultExtract() ExtractRequest {
	return ExtractRequest{By: []string{"document"}, WithPairs: true, Resampling: defaultResampling()}
}

// ExtractResult is the value of gr_extract_agreement.
type ExtractResult struct {
	Header
	Table     []Part    `json:"table"`
	Pairs     *Pairs    `json:"pairs"`
	Unmatched Unmatched `json:"unmatched"`
	fault.Remarks
	Conf       float64      `json:"conf"`
	Bootstrap  Bootstrap    `json:"bootstrap"`
	N          int          `json:"n"` // matched documents
	Unreadable []Unreadable `json:"unreadable"`
	Originals  Originals    `json:"originals"`
	Schema     []FieldRead  `json:"schema"`
	EnumValues []EnumValue  `json:"enum_values"`
}

// Part is the agreement on a field's value, or on whether it is reported.
type Part struct {
	Field            string     `json:"field"`
	Part             string     `json:"part"`
	Level            stat.Level `json:"level"`
	N                int        `json:"n"`
	PercentAgreement float64    `json:"percent_agreement"`
	Alpha            float64    `json:"alpha"`
	Lower            float64    `json:"lower"`
	Upper            float64    `json:"upper"`
	NotReportedX     int        `json:"not_reported_x"`
	NotReportedY     int        `json:"not_reported_y"`
	Unknown          int        `json:"unknown"`
	Note             string     `json:"note"`
}

// Pairs has a row per field and document, with the values as they were compared.
type Pairs struct {
	data.Columnar
	Document data.Column `json:"document"`
	Field    data.Column `json:"field"`
	X        data.Column `json:"x"`
	Y        data.Column `json:"y"`
	XState   data.Column `json:"x_state"`
	YState   data.Column `json:"y_state"`
}

// stateNames are in the order of cells.State.
var stateNames = []string{"value", cells.NotReportedText, "unknown"}

// Unmatched lists the documents that only one table has.
type Unmatched struct {
	X []string `json:"x"`
	Y []string `json:"y"`
}

// Unreadable is a cell that could not be read as its field's type.
type Unreadable struct {
	Document string `json:"document"`
	Field    string `json:"field"`
	Side     string `json:"side"`
	Text     string `json:"text"`
}

// Originals holds the rows of Pairs that are no agreement, with the cells as they were written.
type Originals struct {
	data.Columnar
	Document data.Column `json:"document"`
	Field    data.Column `json:"field"`
	X        data.Column `json:"x"`
	Y        data.Column `json:"y"`
}

// FieldRead records how a field was read.
type FieldRead struct {
	Field string     `json:"field"`
	Type  cells.Type `json:"type"`
	Level stat.Level `json:"level"`
}

// EnumValue is one declared value of an enum field.
type EnumValue struct {
	Field string `json:"field"`
	Value string `json:"value"`
}

// SchemaRequest holds a schema to check.
type SchemaRequest struct {
	Fields cells.Schema `json:"fields"`
}

// CheckSchema refuses a schema that ExtractAgreement would.
func CheckSchema(_ context.Context, request SchemaRequest) (struct{}, error) {
	return struct{}{}, request.Fields.Check()
}

// ExtractAgreement compares two tables that filled one schema, field by field.
func ExtractAgreement(ctx context.Context, request ExtractRequest) (*ExtractResult, error) {
	return work.Run(ctx, func(job *work.Job) (*ExtractResult, error) {
		if err := request.check(); err != nil {
			return nil, err
		}
		result := &ExtractResult{Header: header("gr_extract_agreement"), Conf: request.Conf, Bootstrap: request.record()}
		fields, err := sheets.Fields(request.Fields, &request.X, &request.Y, request.By, &result.Remarks)
		if err != nil {
			return nil, err
		}
		comparisons, err := request.comparisons(fields)
		if err != nil {
			return nil, err
		}
		queue := slowestFirst(comparisons)
		matched, err := request.match(job, fields, queue, &result.Remarks)
		if err != nil {
			return nil, err
		}
		result.N, result.Unmatched = matched.Documents.Len(), Unmatched{X: matched.Unmatched[0], Y: matched.Unmatched[1]}
		plan := request.plan()
		plan.Shared = &resample.Shared{}
		job.Workers(len(fields), len(fields)*result.N*(100+2*request.B), func(job *work.Job) func(int) {
			var labels ratings.Split
			return func(i int) {
				c := queue[i]
				c.job, c.matched, c.plan = job, matched, plan
				if len(fields) > 1 {
					job.Progress(i, len(fields))
					c.job = job.Quiet()
				}
				c.err = c.run(&labels)
			}
		})
		for i := range comparisons {
			if err := comparisons[i].err; err != nil {
				return nil, err
			}
		}
		result.gather(comparisons)
		if request.WithPairs {
			result.Pairs, result.Originals = joinPairs(job, matched, comparisons)
		} else {
			result.Pairs, result.Originals = withheldPairs(result.N, comparisons)
		}
		return result, nil
	})
}

// slowestFirst orders the work so that no core is left with a long field at the end.
func slowestFirst(comparisons []fieldComparison) []*fieldComparison {
	queue := make([]*fieldComparison, len(comparisons))
	for i := range queue {
		queue[i] = &comparisons[i]
	}
	types := []cells.Type{cells.String, "", cells.Number, cells.Enum, cells.Integer, cells.Boolean}
	slices.SortStableFunc(queue, func(a, b *fieldComparison) int {
		return slices.Index(types, a.field.Type) - slices.Index(types, b.field.Type)
	})
	return queue
}

// match pairs the rows. For as long as that takes, the other cores read the quickest fields.
func (request *ExtractRequest) match(job *work.Job, fields cells.Schema, comparisons []*fieldComparison, remarks *fault.Remarks) (matched *sheets.Matched, err error) {
	var isMatched atomic.Bool
	job.Each(1+len(fields), 100*comparisons[0].sources[0].Len(), func(job *work.Job, task int) {
		if task == 0 {
			matched, err = sheets.Match(job, &request.X, &request.Y, request.By, fields, remarks)
			isMatched.Store(true)
		} else if !isMatched.Load() {
			_ = comparisons[len(comparisons)-task].read(job) // a field that fails here is read again, in its turn
		}
	})
	return matched, err
}

// comparisons finds each field's columns and declared level.
func (request *ExtractRequest) comparisons(fields cells.Schema) ([]fieldComparison, error) {
	names := report.Of(fields, func(field cells.Field) string { return field.Name })
	for _, name := range slices.Sorted(maps.Keys(request.Levels)) {
		if name != "" && !slices.Contains(names, name) {
			return nil, fault.Setting("`levels` names %s, which is not among the fields compared (%s). Did you mean %s?", fault.Quote(name), fault.List(names), fault.Quote(fault.Nearest(name, names)))
		}
		if err := request.Levels[name].Check("levels"); err != nil {
			return nil, err
		}
	}
	comparisons, cellCount := make([]fieldComparison, len(fields)), 0
	for i, field := range fields {
		comparisons[i] = fieldComparison{field: field, level: cmp.Or(request.Levels[field.Name], request.Levels[""]), request: request}
		for side, table := range []*data.Table{&request.X.Table, &request.Y.Table} {
			at, err := table.Find(field.Name, "fields", sideNames[side])
			if err != nil {
				return nil, err
			}
			comparisons[i].sources[side] = table.Columns[at]
			cellCount += table.Columns[at].Len()
		}
	}
	return comparisons, data.CheckSize(cellCount)
}

func (result *ExtractResult) gather(comparisons []fieldComparison) {
	result.Unreadable, result.EnumValues = []Unreadable{}, []EnumValue{}
	var maybeCodes []string
	for _, c := range comparisons {
		result.Table, result.Schema = append(result.Table, c.parts...), append(result.Schema, FieldRead{c.field.Name, c.field.Type, c.level})
		result.Unreadable = append(result.Unreadable, c.unreadable...)
		for _, value := range c.field.Values {
			result.EnumValues = append(result.EnumValues, EnumValue{c.field.Name, value})
		}
		if c.mayBeCodes {
			maybeCodes = append(maybeCodes, c.field.Name)
		}
		result.Include(c.Remarks)
	}
	if maybeCodes != nil {
		result.Note("Some fields with a few small whole numbers were taken as interval: %s. If the numbers are codes, give their level in `levels`.", fault.List(maybeCodes))
	}
	if count := len(result.Unreadable); count > 0 {
		first := result.Unreadable[0]
		result.Warn("%d cell(s) could not be read as their field's type and are left out, which can hide a disagreement; see `unreadable`. "+
			"The first is %s in %s of %s, document %s.", count, fault.Quote(first.Text), fault.Quote(first.Field), first.Side, fault.Quote(first.Document))
	}
}

func (result *ExtractResult) print(page *report.Page) error {
	page.Line(fmt.Sprintf("<gr_extract_agreement> %d field(s), %d document(s) matched", len(result.Schema), result.N))
	page.Line("")
	report.Rows(page, result.Table, "field", "part", "level", "n", "percent_agreement", "alpha", "lower", "upper", "not_reported_x", "not_reported_y", "unknown")
	page.Line("")
	page.Line(fmt.Sprintf("Alpha intervals at %s; bootstrap over documents, B = %d, seed %d.", percent(result.Conf), result.Bootstrap.B, result.Bootstrap.Seed))
	for _, part := range result.Table {
		if part.Note != "" {
			page.Line(report.Plain(fmt.Sprintf("Note (%s, %s): %s", part.Field, part.Part, part.Note)))
		}
	}
	printRemarks(page, result.Remarks)
	return nil
}
