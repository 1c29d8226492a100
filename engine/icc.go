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

// ICCRequest holds the arguments of hr_icc.
type ICCRequest struct {
	Ratings Input   `json:"ratings"`
	Conf    float64 `json:"conf"`
}

// DefaultICC holds the default arguments.
func DefaultICC() ICCRequest { return ICCRequest{Conf: defaultConf} }

// ICCResult is the value of hr_icc.
type ICCResult struct {
	Header
	Stats   []Measure `json:"stats"`
	N       int64     `json:"n"`
	Dropped int64     `json:"dropped"`
	NCoders int       `json:"n_coders"` // the labels of each item
	Conf    float64   `json:"conf"`
	fault.Remarks

	doubted doubts
}

const notNormal = "the scores or their errors have heavier tails than the normal ones that it assumes"

// Measure is a row of hr_icc.
type Measure struct {
	Stat
	Description string  `json:"description"`
	F           float64 `json:"f"`
	ChiSquared  float64 `json:"chi_squared"`
	DF1         float64 `json:"df1"`
	DF2         float64 `json:"df2"`
	PValue      float64 `json:"p_value"`
	Scale       string  `json:"scale"` // inData, or else free of units
}

const inData = "data"

func measure(name, description string, estimate float64) Measure {
	na := stat.NA
	return Measure{Stat: point(name, estimate), Description: description, F: na, ChiSquared: na, DF1: na, DF2: na, PValue: na, Scale: "coefficient"}
}

// ICC reports the intraclass correlations and their kin, for numeric ratings.
func ICC(ctx context.Context, request ICCRequest) (*ICCResult, error) {
	return work.Run(ctx, func(job *work.Job) (*ICCResult, error) {
		if err := checkConf(request.Conf); err != nil {
			return nil, err
		}
		all, err := request.Ratings.read(job, "ratings", 2)
		if err != nil {
			return nil, err
		}
		k := completeSize(job, all)
		r, dropped := all.WithSizes(job, k, k)
		if r.Total() < 2 {
			return nil, fault.Setting("%d item(s) have all %d labels, and an ICC needs at least two. For ratings with gaps, use hr_agreement() at the interval level.", r.Total(), k)
		}
		result := &ICCResult{Header: header("hr_icc"), N: r.Total(), Dropped: dropped, NCoders: k, Conf: request.Conf, Remarks: all.Remarks}
		r = withoutUnused(job, r, stat.Interval, data.Missing, &fault.Remarks{})
		if err := r.Scale.CheckNumbers("hr_icc()", false); err != nil {
			return nil, err
		}
		if r.Scale.Order != labels.Sorted {
			r = r.Sorted(job)
		}
		if dropped > 0 {
			result.Note("%d item(s) that do not have exactly %d labels are left out.", dropped, k)
		}
		noteFewItems(result.N, &result.Remarks)
		result.fill(stat.NewScores(job, r), r.Coders, evidenceOf(job, r))
		return result, nil
	})
}

// completeSize is the number of coders or, where they are not known, the commonest number of labels.
func completeSize(job *work.Job, r *ratings.Ratings) int {
	if r.Coders != nil {
		return max(2, len(r.Coders))
	}
	items, commonest := map[int]int64{}, 2
	for item := range r.Len() {
		job.Tick(item)
		items[r.Size(item)] += r.CountOf(item)
	}
	for size, count := range items {
		if size > 1 && (count > items[commonest] || count == items[commonest] && size > commonest) {
			commonest = size
		}
	}
	return commonest
}

func (result *ICCResult) fill(scores *stat.Scores, coders []string, evidence evidence) {
	anova := scores.Anova()
	forms := []stat.ICC{anova.OneWay(result.Conf), anova.Agreement(result.Conf), anova.Consistency(result.Conf)}
	models := []string{"one-way, agreement", "two-way, agreement", "two-way, consistency"}
	for i, form := range forms {
		result.addForm(fmt.Sprintf("ICC(%d,1)", i+1), models[i]+", single", form)
	}
	for i, form := range forms {
		result.addForm(fmt.Sprintf("ICC(%d,k)", i+1), models[i]+", average", form.Averaged(scores.K))
	}
	kendall := measure("Kendall's W", "concordance of ranks, with ties", stat.NA)
	if coders != nil {
		kendall.Estimate = scores.KendallW()
		kendall.ChiSquared, kendall.DF1 = scores.K*(scores.N-1)*kendall.Estimate, scores.N-1
		kendall.PValue = stat.ChiSquaredP(kendall.ChiSquared, kendall.DF1)
	}
	result.Stats = append(result.Stats, kendall)
	if len(coders) == 2 {
		result.addPair(scores, coders)
	}
	// A 95% interval covers 90% at an excess of 1.42, which a sample tends to understate.
	reason := evidence.rare(30)
	if anova.Excess > 1.2 {
		reason = notNormal
	}
	for _, row := range result.Stats {
		if row.Scale != inData {
			result.doubted.add(row.Stat, reason)
		}
	}
	result.doubted.note(&result.Remarks)
	var undefined []string
	for i, row := range result.Stats {
		if oneWay := i == 0 || i == len(forms); math.IsNaN(row.Estimate) && (coders != nil || oneWay) {
			undefined = append(undefined, row.Statistic)
		}
	}
	if coders == nil {
		result.Note("The two-way forms and Kendall's W need to know which coder gave each label, and these ratings do not say.")
	}
	if undefined != nil {
		result.Note("The items vary too little to define %s.", fault.List(undefined))
	}
}

func (result *ICCResult) addForm(name, description string, form stat.ICC) {
	row := measure(name, description, form.Value)
	if !math.IsNaN(form.Value) {
		row.setInterval(form.Lower, form.Upper, &result.Remarks)
		if math.IsNaN(form.Lower) {
			result.Note("The interval for %s has no lower limit.", name)
		}
	}
	if math.IsInf(form.F, 1) {
		result.Note("With no error variance, F is infinite, so the test is NA.")
	} else if !math.IsNaN(form.F) {
		row.F, row.DF1, row.DF2, row.PValue = form.F, form.First, form.Second, stat.UpperP(form.F, form.First, form.Second)
	}
	result.Stats = append(result.Stats, row)
}

// addPair adds Lin's concordance, and the bias and limits of Bland and Altman (1986, 1999).
func (result *ICCResult) addPair(scores *stat.Scores, coders []string) {
	value, se := scores.Concordance()
	lin := measure("Lin's concordance", "closeness to the line of equality", value)
	if half := stat.Z(result.Conf) * se; half > 0 && !math.IsInf(half, 1) {
		lin.setSE(se * (1 - value*value))
		lin.setInterval(math.Tanh(math.Atanh(value)-half), math.Tanh(math.Atanh(value)+half), &result.Remarks)
	} else if !math.IsNaN(value) {
		result.Note("Lin's concordance has no interval with under three items, a constant rater or a perfect fit.")
	}
	result.Stats = append(result.Stats, lin)

	const z = 1.96 // the limits hold 95% of differences, whatever conf is
	bias, deviation, kurtosis := scores.Differences()
	for _, line := range []struct {
		name, description string
		z                 float64
	}{{"bias", "mean of " + coders[0] + " - " + coders[1], 0}, {"lower limit", "bias - 1.96 SD", -z}, {"upper limit", "bias + 1.96 SD", z}} {
		row := measure("Bland-Altman "+line.name, line.description, bias+line.z*deviation)
		se := deviation * math.Sqrt(1/scores.N+line.z*line.z/(2*(scores.N-1)))
		half := stat.T(result.Conf, scores.N-1) * se
		row.setSE(se)
		row.setInterval(row.Estimate-half, row.Estimate+half, &result.Remarks)
		for _, number := range []*float64{&row.Estimate, &row.SE, &row.Lower, &row.Upper} {
			*number *= scores.Unit
		}
		if row.Scale = inData; line.z != 0 && kurtosis > 3.6 {
			result.doubted.add(row.Stat, notNormal)
		}
		result.Stats = append(result.Stats, row)
	}
}

func (result *ICCResult) print(page *report.Page) error {
	page.Line(fmt.Sprintf("<hr_icc> %d coders, %d complete item(s)", result.NCoders, result.N))
	table := func(keep func(Measure) bool, columns ...string) {
		if rows := slices.DeleteFunc(slices.Clone(result.Stats), func(row Measure) bool { return !keep(row) }); len(rows) > 0 {
			page.Line("")
			report.Rows(page, rows, columns...)
		}
	}
	described := []string{"statistic", "description", "estimate", "lower", "upper"}
	table(func(row Measure) bool { return row.Scale != inData }, described...)
	page.HasUnits = true
	table(func(row Measure) bool { return row.Scale == inData }, described...)
	page.HasUnits = false
	table(func(row Measure) bool { return !math.IsNaN(row.PValue) }, "statistic", "f", "chi_squared", "df1", "df2", "p_value")
	page.Line("")
	page.Line(fmt.Sprintf("Intervals at %s; the tests are against no agreement.", percent(result.Conf)))
	printRemarks(page, result.Remarks)
	return nil
}
