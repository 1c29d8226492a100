package engine

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/report"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// DiagnoseRequest holds the arguments of hr_diagnose.
type DiagnoseRequest struct {
	Ratings Input      `json:"ratings"`
	Level   stat.Level `json:"level"`
}

// DefaultDiagnose holds the default arguments.
func DefaultDiagnose() DiagnoseRequest { return DiagnoseRequest{Level: stat.Nominal} }

// DiagnosisResult is the value of hr_diagnose: four tables for ratings, or Cells for an extraction.
// Each is sorted worst first.
type DiagnosisResult struct {
	Header
	Level      stat.Level     `json:"level"`
	N          int64          `json:"n"`
	Alpha      float64        `json:"alpha"`
	Coders     []CoderRow     `json:"coders"`
	Categories []CategoryRow  `json:"categories"`
	Confusions []ConfusionRow `json:"confusions"`
	Items      *ItemRows      `json:"items"`
	Cells      []CellRow      `json:"cells"`
	fault.Remarks
}

// CoderRow is one coder against the others.
type CoderRow struct {
	Coder        string  `json:"coder"`
	Labels       int64   `json:"labels"`
	Agreement    float64 `json:"agreement"`
	AlphaWithout float64 `json:"alpha_without"`
	Change       float64 `json:"change"`
}

// CategoryRow is one label against the rest.
type CategoryRow struct {
	Category          string  `json:"category"`
	Labels            int64   `json:"labels"`
	Prevalence        float64 `json:"prevalence"`
	SpecificAgreement float64 `json:"specific_agreement"`
	Alpha             float64 `json:"alpha"`
}

// ConfusionRow is two labels, and their share of all the disagreement.
type ConfusionRow struct {
	First        string  `json:"first"`
	Second       string  `json:"second"`
	Coincidences float64 `json:"coincidences"`
	Share        float64 `json:"share"`
}

// ItemRows has a row per pairable item.
type ItemRows struct {
	data.Columnar
	Item         data.Column `json:"item"`
	Disagreement []float64   `json:"disagreement"` // the mean distance between two of its labels
	Labels       data.Column `json:"labels"`
	Count        []int64     `json:"count,omitempty"`
}

const mostConfusions = 1000

// Diagnose shows where the disagreement is.
func Diagnose(ctx context.Context, request DiagnoseRequest) (*DiagnosisResult, error) {
	return work.Run(ctx, func(job *work.Job) (*DiagnosisResult, error) {
		if err := request.Level.Check("level"); err != nil {
			return nil, err
		}
		result := &DiagnosisResult{Header: header("hr_diagnosis"), Alpha: stat.NA}
		if extraction, ok := request.Ratings.Result.(*ExtractResult); ok {
			return result, result.adjudicate(job, extraction)
		}
		all, err := request.Ratings.read(job, "ratings", 0)
		if err != nil {
			return nil, err
		}
		r, err := measurable(job, all, request.Level, &result.Remarks)
		if err != nil {
			return nil, err
		}
		patterns := r.Tallies(job)
		alpha := stat.NewAlpha(job, patterns.Ratings, request.Level)
		result.Level, result.N, result.Alpha = request.Level, r.Total(), alpha.Value(job)
		if noteFewItems(result.N, &result.Remarks); math.IsNaN(result.Alpha) {
			result.Note("Every value is the same, so alpha is undefined.")
		}
		within, names := stat.Within(job, patterns.Ratings, alpha.Metric()), r.Scale.Texts(job)
		cost := 20 * len(r.Label)
		if request.Level == stat.Ordinal {
			cost = 0 // one after the other: the coders take far longer than the items, and need all the cores
		}
		job.Each(2, cost, func(job *work.Job, part int) {
			if part == 0 {
				result.byCoder(job, all, patterns, alpha)
			} else {
				result.byItem(job, patterns, &names, within, alpha.Unit())
			}
		})
		result.byLabel(job, alpha, &names, floats.Dot(within, patterns.Weights()))
		return result, nil
	})
}

// worstFirst orders by a value that is worse the higher it is, with the undefined ones last.
func worstFirst[Row any](job *work.Job, rows []Row, badness func(Row) float64) {
	keys := make([]uint64, len(rows))
	for i, row := range rows {
		if keys[i] = math.MaxUint64; !math.IsNaN(badness(row)) {
			keys[i] = distinct.FloatKey(-badness(row))
		}
	}
	copy(rows, distinct.Pick(rows, distinct.SortKeys(job, keys)))
}

func (result *DiagnosisResult) byCoder(job *work.Job, all *ratings.Ratings, patterns ratings.Patterns, alpha *stat.Alpha) {
	result.Coders = make([]CoderRow, len(all.Coders))
	if all.Coders == nil {
		result.Note("These ratings do not say which coder gave each label, so `coders` is empty.")
		return
	}
	given, undefined := make([]int64, len(all.Coders)), 0
	for item := range all.Len() {
		job.Tick(item)
		count := all.CountOf(item)
		for _, coder := range all.Coder[all.Start[item]:all.Start[item+1]] {
			given[coder] += count
		}
	}
	for coder, effect := range alpha.WithoutEach(job, patterns) {
		result.Coders[coder] = CoderRow{Coder: all.Coders[coder], Labels: given[coder], Agreement: effect.Agreement, AlphaWithout: effect.AlphaWithout, Change: effect.AlphaWithout - result.Alpha}
		undefined += work.OneIf[int](math.IsNaN(effect.AlphaWithout + effect.Agreement))
	}
	if undefined > 0 {
		result.Note("%d coder(s) have an NA: they share no item, or without them no two labels are left to differ.", undefined)
	}
	worstFirst(job, result.Coders, func(row CoderRow) float64 { return row.Change })
}

func (result *DiagnosisResult) byLabel(job *work.Job, alpha *stat.Alpha, names *distinct.Texts, disagreement float64) {
	result.Categories, result.Confusions = []CategoryRow{}, []ConfusionRow{}
	if result.Level != stat.Nominal && names.Len() > mostTabulated {
		result.Note("With %d different values, more than %d, `categories` is empty.", names.Len(), mostTabulated)
	} else {
		for label, effect := range alpha.ByLabel(job) {
			result.Categories = append(result.Categories, CategoryRow{names.At(label), int64(effect.Given), effect.Prevalence, effect.Specific, effect.Alpha})
		}
		worstFirst(job, result.Categories, func(row CategoryRow) float64 { return -row.Alpha })
	}
	confusions, ok := alpha.Confusions(job, mostConfusions)
	if !ok {
		result.Note("The items have too many different labels to go through their pairs, so `confusions` is empty.")
	} else if len(confusions) == mostConfusions {
		result.Note("`confusions` stops at the worst %d pairs.", mostConfusions)
	}
	for _, pair := range confusions {
		result.Confusions = append(result.Confusions, ConfusionRow{names.At(int(pair.First)), names.At(int(pair.Second)), pair.Coincidences, pair.Distance / disagreement})
	}
}

func (result *DiagnosisResult) byItem(job *work.Job, patterns ratings.Patterns, names *distinct.Texts, within []float64, unit float64) {
	r := patterns.Source
	disagreement, agreement := make([]float64, len(within)), make([]float64, len(within))
	for pattern := range within {
		mean := within[pattern] / float64(patterns.Size(pattern))
		disagreement[pattern], agreement[pattern] = unit*mean, -mean
	}
	levels, ranks := distinct.Rank(job, agreement)
	_, order := distinct.Group(job, distinct.Pick(ranks[0], patterns.Of), len(levels))
	result.Items = &ItemRows{Item: r.IDsOf(order), Disagreement: distinct.Pick(disagreement, distinct.Pick(patterns.Of, order)), Count: distinct.Pick(r.Count, order)}
	result.Items.Labels = data.Column{Codes: order, Values: data.Values{Texts: listLabels(job, r, names)}}
}

// listLabels spells the labels of each item, as in "ann: yes; bo: no".
func listLabels(job *work.Job, r *ratings.Ratings, names *distinct.Texts) distinct.Texts {
	const joint = "; "
	coders, given := report.Of(r.Coders, func(coder string) string { return joint + coder + ": " }), names.Strings()
	return data.BuildTexts(job, r.Len(), func(out []byte, item int) []byte {
		from, to, skip := r.Start[item], r.Start[item+1], len(joint)
		for i, label := range r.Label[from:to] {
			lead := joint
			if r.Coder != nil {
				lead = coders[r.Coder[from:to][i]]
			}
			out, skip = append(out, lead[skip:]...), 0
			if name := given[label]; len(name) == 1 {
				out = append(out, name[0]) // a digit or letter, as most are, needs no call
			} else {
				out = append(out, name...)
			}
			if r.Times != nil && r.Times[from:to][i] > 1 {
				out = append(strconv.AppendInt(append(out, " ("...), int64(r.Times[from:to][i]), 10), " times)"...)
			}
		}
		return out
	})
}

// printedRows is how much of a diagnosis's table the report shows.
const printedRows = 10

// printWorst prints the head of a table under its name.
func printWorst[Row any](page *report.Page, name string, rows []Row, total int) {
	if total == 0 {
		return
	}
	page.Line("")
	if total > printedRows {
		name += fmt.Sprintf(", the worst %d of %d", printedRows, total)
	}
	page.Line(name + ":")
	report.Rows(page, rows[:min(total, printedRows)])
}

func (result *DiagnosisResult) print(page *report.Page) error {
	if result.Items == nil {
		result.printCells(page)
		return nil
	}
	page.Line(fmt.Sprintf("<hr_diagnosis> %s, %d pairable item(s), alpha %s", result.Level, result.N, page.Number(result.Alpha)))
	printWorst(page, "Coders", result.Coders, len(result.Coders))
	printWorst(page, "Categories", result.Categories, len(result.Categories))
	printWorst(page, "Confusions", result.Confusions, len(result.Confusions))
	items := result.Items
	type itemRow struct {
		Item         string  `json:"item"`
		Disagreement float64 `json:"disagreement"`
		Labels       string  `json:"labels"`
	}
	worst := make([]itemRow, min(printedRows, items.Item.Len()))
	for row := range worst {
		worst[row] = itemRow{items.Item.At(row).String(), items.Disagreement[row], items.Labels.At(row).Text}
	}
	page.HasUnits = result.Level != stat.Nominal
	printWorst(page, "Items", worst, items.Item.Len())
	if len(result.Notes)+len(result.Warnings) > 0 {
		page.Line("")
	}
	printRemarks(page, result.Remarks)
	return nil
}
