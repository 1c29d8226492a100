package engine

import (
	"context"
	"fmt"
	"math"
	"slices"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/ratings"
	"hragree/engine/report"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// CoefficientsRequest holds the arguments of hr_coefficients.
type CoefficientsRequest struct {
	Ratings    Input   `json:"ratings"`
	Weights    Weights `json:"weights"`
	Conf       float64 `json:"conf"`
	Population float64 `json:"population"`
}

// DefaultCoefficients holds the default arguments.
func DefaultCoefficients() CoefficientsRequest {
	return CoefficientsRequest{Weights: Weights{Name: "identity"}, Conf: defaultConf, Population: math.Inf(1)}
}

// CoefficientsResult is the value of hr_coefficients.
type CoefficientsResult struct {
	Header
	Stats      []Coefficient `json:"stats"`
	N          int64         `json:"n"`
	Dropped    int64         `json:"dropped"`
	NCoders    int           `json:"n_coders"` // 0 where the coders are not known
	Weights    string        `json:"weights"`
	Conf       float64       `json:"conf"`
	Population float64       `json:"population"` // NaN for an infinite one
	fault.Remarks
}

// Coefficient is a row of hr_coefficients.
type Coefficient struct {
	Stat
	PValue float64 `json:"p_value"`
	Band   string  `json:"band"`
	N      int64   `json:"n"`
	Note   string  `json:"note"`            // why the estimate is NA
	Field  string  `json:"field,omitempty"` // of an extraction
}

const (
	agreementName = "mean item agreement"
	brennanName   = "Brennan-Prediger"
	gwetName      = "Gwet's AC"
)

var coefficientNames = []string{agreementName, "Cohen/Conger kappa", "Scott/Fleiss kappa", brennanName, gwetName, alphaName, "Light's kappa"}

// Coefficients reports the chance-corrected coefficients, with linearised standard errors.
func Coefficients(ctx context.Context, request CoefficientsRequest) (*CoefficientsResult, error) {
	return work.Run(ctx, func(job *work.Job) (*CoefficientsResult, error) {
		if err := request.check(); err != nil {
			return nil, err
		}
		result := &CoefficientsResult{Header: header("hr_coefficients"), Weights: request.Weights.name(), Conf: request.Conf, Population: stat.NA}
		if !math.IsInf(request.Population, 1) {
			result.Population = request.Population
		}
		if extraction, ok := request.Ratings.Result.(*ExtractResult); ok {
			return result, result.byField(job, extraction, request)
		}
		all, err := request.Ratings.read(job, "ratings", 2)
		if err != nil {
			return nil, err
		}
		r := all.Rows(job).Ratings
		kept, dropped, err := pairable(job, r)
		if err != nil {
			return nil, err
		}
		result.Remarks, result.NCoders = all.Remarks, len(all.Coders)
		if r.MostLabels() == 2 {
			noteUnpairable(dropped, &result.Remarks)
		} else if kept, result.Dropped = r.WithAtLeast(job, 1); dropped > result.Dropped {
			result.Note("%d item(s) with one label count towards chance agreement only, and not at all in alpha.", dropped-result.Dropped)
		}
		result.N, result.Dropped = kept.Total(), r.Total()-kept.Total()
		result.Stats, err = request.rows(job, kept, &result.Remarks)
		return result, err
	})
}

func (request CoefficientsRequest) check() error {
	if !(request.Population >= 1) {
		return fault.Setting("`population` is %s; give the number of items that the rated ones were drawn from, or Inf.", spell(request.Population))
	}
	if request.Weights.Matrix == nil {
		if _, err := fault.Choose("weights", request.Weights.Name, stat.WeightNames...); err != nil {
			return err
		}
	}
	return checkConf(request.Conf)
}

// scaleFor drops the unused labels, unless they hold places that the weights need or were given as `categories`.
func (request CoefficientsRequest) scaleFor(job *work.Job, r *ratings.Ratings, remarks *fault.Remarks) *ratings.Ratings {
	weights := request.Weights.name()
	if r.Scale.Order != labels.Categories && (r.Scale.Order == labels.Sorted || weights == "identity" || weights == "matrix") {
		return withoutUnused(job, r, stat.Ordinal, data.Missing, remarks)
	}
	if slices.Contains(r.UsedLabels(job), false) {
		remarks.Note("All %d declared categories count in the weights, in Brennan-Prediger and in Gwet's AC, though some are unused.", r.Scale.Len())
	}
	if r.Scale.Order == labels.Levels && r.Scale.AllNumbers() && weights != "ordinal" {
		return r.Sorted(job) // a factor made from text has 10 before 2
	}
	return r
}

// rows takes counted patterns that each have a label, of which some have two.
func (request CoefficientsRequest) rows(job *work.Job, r *ratings.Ratings, remarks *fault.Remarks) ([]Coefficient, error) {
	n := r.Total()
	if request.Population < float64(n) {
		return nil, fault.Setting("`population` is %s, but %d items were rated; it cannot be smaller than its sample.", spell(request.Population), n)
	}
	r = request.scaleFor(job, r, remarks)
	metric, err := request.Weights.metric(job, &r.Scale, remarks)
	if err != nil {
		return nil, err
	}
	noteFewItems(n, remarks)
	if request.Weights.name() == "identity" {
		if r.Scale.WarnOfRounding(remarks); len(r.Coders) == 2 && len(r.Label) == 2*r.Len() {
			warnIfUnrelated(r, 0, 1, remarks)
		}
	}
	c := stat.NewCoefficients(job, r, metric)
	paired, _ := r.WithAtLeast(job, 2)
	isPair := r.MostLabels() == 2
	values, reasons := request.values(job, c, r, remarks)
	rows, evidence, doubted := make([]Coefficient, len(values)), evidenceOf(job, paired), doubts{}
	for i, value := range values {
		row := &rows[i]
		*row = unavailable(coefficientNames[i], n, reasons[i])
		if row.Statistic == agreementName || row.Statistic == alphaName {
			row.N = paired.Total()
		}
		if math.IsNaN(value.Value) {
			continue
		}
		// Items with one label carry no agreement, so they add no degrees of freedom.
		items := float64(paired.Total())
		variance := (1 - float64(n)/request.Population) / float64(n)
		if !isPair {
			variance *= items / (items - 1)
		}
		row.Estimate, row.Note = value.Value, ""
		isCorrected := row.Statistic != agreementName
		row.setStudent(value.Deviation(c.Weights)*math.Sqrt(variance), items, request.Conf, float64(-work.OneIf[int](isCorrected)), remarks)
		if isCorrected {
			row.PValue, row.Band = stat.TwoSidedP(row.Estimate/row.SE, items-1), band(row.Stat)
		}
		takesMargins := isCorrected && row.Statistic != brennanName && row.Statistic != gwetName
		doubted.add(row.Stat, evidence.againstStudent(request.Weights.name() == "identity", takesMargins))
	}
	doubted.note(remarks)
	return rows, nil
}

func unavailable(name string, n int64, reason string) Coefficient {
	return Coefficient{Stat: point(name, stat.NA), PValue: stat.NA, N: n, Note: reason}
}

func noteFewItems(n int64, remarks *fault.Remarks) {
	if n < fewItems {
		remarks.Note("Only %d item(s): below %d, coefficients are unstable and their intervals rough.", n, fewItems)
	}
}

// values are in the order of coefficientNames. Each reason holds if that value is NaN.
func (request CoefficientsRequest) values(job *work.Job, c *stat.Coefficients, r *ratings.Ratings, remarks *fault.Remarks) ([]stat.Linear, []string) {
	const conger, light = 1, 6
	missing := stat.Linear{Value: stat.NA}
	values := []stat.Linear{c.Agreement(), missing, c.Fleiss(), c.BrennanPrediger(), c.Gwet(), c.Krippendorff(request.Weights.name() == "ordinal"), missing}
	reasons := slices.Repeat([]string{"Undefined: the labels do not vary, so chance agreement is 1."}, len(values))
	switch {
	case r.Coders == nil:
		reasons[conger] = "Needs to know which coder gave each label, and these ratings do not say."
		reasons[light] = reasons[conger]
	case len(r.Coders) == 2:
		values[conger] = c.Conger()
		values[light] = values[conger]
	default:
		values[conger] = c.Conger()
		mean, pairs, ok := c.Light()
		if values[light] = mean; !ok {
			reasons[light] = "Too many pairs of coders and categories to take in turn; read Conger's kappa."
		}
		if pairs.Defined > 0 && pairs.Undefined > 0 {
			remarks.Note("Light's kappa leaves out %d pair(s) of coders whose own kappa is undefined.", pairs.Undefined)
		}
		if pairs.Thin > 0 && r.Total() >= stat.ThinPair {
			remarks.Note("%d of the %d pairs of coders in Light's kappa share under %d items, which pulls it towards 0.", pairs.Thin, pairs.Defined, stat.ThinPair)
		}
	}
	job.Check()
	return values, reasons
}

func (result *CoefficientsResult) print(page *report.Page) error {
	page.Line(fmt.Sprintf("<hr_coefficients> %s, %s weights, %d item(s)", codersPhrase(result.NCoders), result.Weights, result.N))
	for rows := result.Stats; len(rows) > 0; {
		size := slices.IndexFunc(rows, func(row Coefficient) bool { return row.Field != rows[0].Field })
		if size < 0 {
			size = len(rows)
		}
		printCoefficients(page, rows[:size])
		rows = rows[size:]
	}
	page.Line("")
	population := ""
	if !math.IsNaN(result.Population) {
		population = ", for a population of " + spell(result.Population)
	}
	page.Line(fmt.Sprintf("Intervals at %s%s; each band is read from its interval.", percent(result.Conf), population))
	printRemarks(page, result.Remarks)
	return nil
}

func printCoefficients(page *report.Page, rows []Coefficient) {
	page.Line("")
	if rows[0].Field != "" {
		page.Line(fmt.Sprintf("%s, %d document(s):", report.Plain(rows[0].Field), rows[0].N))
	}
	report.Rows(page, rows, "statistic", "estimate", "se", "lower", "upper", "p_value", "band")
	for _, row := range rows {
		if row.Note != "" {
			page.Line(report.Plain(fmt.Sprintf("Note (%s): %s", row.Statistic, row.Note)))
		}
	}
}
