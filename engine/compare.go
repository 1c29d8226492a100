package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/gonum/stat"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/report"
	"hragree/engine/resample"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// CompareRequest holds the arguments of hr_compare.
type CompareRequest struct {
	First     data.Source `json:"a"`
	Second    data.Source `json:"b"`
	Reference data.Source `json:"reference"`
	Level     stat.Level  `json:"level"`
	Positive  data.Value  `json:"positive"`
	Resampling
}

// DefaultCompare holds the default arguments.
func DefaultCompare() CompareRequest {
	return CompareRequest{Level: stat.Nominal, Resampling: defaultResampling()}
}

// ComparisonResult is the value of hr_compare.
type ComparisonResult struct {
	Header
	Stats     []Difference `json:"stats"`
	Level     stat.Level   `json:"level"`
	N         int64        `json:"n"`
	Dropped   int64        `json:"dropped"`
	Positive  string       `json:"positive"`
	Conf      float64      `json:"conf"`
	Bootstrap Bootstrap    `json:"bootstrap"`
	fault.Remarks
}

// Difference is a statistic of two raters against one reference. The interval is that of A - B.
type Difference struct {
	Statistic  string  `json:"statistic"`
	A          float64 `json:"a"`
	B          float64 `json:"b"`
	Difference float64 `json:"difference"`
	SE         float64 `json:"se"`
	Lower      float64 `json:"lower"`
	Upper      float64 `json:"upper"`
}

// referenceCoder is the reference's place among the three coders.
const referenceCoder = 2

// Compare tells which of two raters agrees better with a reference.
func Compare(ctx context.Context, request CompareRequest) (*ComparisonResult, error) {
	return work.Run(ctx, func(job *work.Job) (*ComparisonResult, error) {
		if err := cmp.Or(request.check(), request.Level.Check("level")); err != nil {
			return nil, err
		}
		all, err := ratings.FromArguments(job, []string{"a", "b", "reference"}, []data.Source{request.First, request.Second, request.Reference})
		if err != nil {
			return nil, err
		}
		r, dropped := all.WithAtLeast(job, 3)
		if r.Len() == 0 {
			return nil, fault.Setting("No item was labelled by all of `a`, `b` and `reference`, so there is nothing to compare.")
		}
		result := &ComparisonResult{Header: header("hr_comparison"), Level: request.Level, N: r.Total(), Dropped: dropped, Conf: request.Conf, Bootstrap: request.record(), Remarks: all.Remarks}
		if dropped > 0 {
			result.Note("%d item(s) that not all three labelled are left out.", dropped)
		}
		noteFewItems(result.N, &result.Remarks)
		positive, err := findPositive(&r.Scale, request.Positive, request.Level)
		if err != nil {
			return nil, err
		}
		if r = withoutUnused(job, r, request.Level, positive, &result.Remarks); positive != data.Missing {
			positive = r.Scale.Find(request.Positive)
			result.Positive = r.Scale.Name(int(positive))
		}
		if err := checkLevel(&r.Scale, request.Level, &result.Remarks); err != nil {
			return nil, err
		}
		sample, patterns := resample.Items(job, r.Rows(job))
		if request.Level == stat.Nominal {
			warnIfUnrelated(patterns, 0, referenceCoder, &result.Remarks)
			warnIfUnrelated(patterns, 1, referenceCoder, &result.Remarks)
		}
		result.fill(job, patterns, sample, positive, request)
		return result, nil
	})
}

func (result *ComparisonResult) fill(job *work.Job, patterns *ratings.Ratings, sample resample.Sample, positive int32, request CompareRequest) {
	names := []string{"observed agreement", "kappa", "AC1"}
	if request.Level != stat.Nominal {
		names = []string{"observed agreement", alphaName}
	} else if positive != data.Missing {
		names = append(names, "sensitivity", "specificity", "F1")
	}
	var raters [2]func(*work.Job) resample.Statistic
	job.Each(2, 100*patterns.Len(), func(job *work.Job, rater int) {
		raters[rater] = againstReference(job, patterns, int32(rater), request.Level, positive)
	})
	both := func(job *work.Job) resample.Statistic {
		a, b := raters[0](job), raters[1](job)
		return func(counts, values []float64) {
			a(counts, values[:len(names)])
			b(counts, values[len(names):])
		}
	}
	values := make([]float64, 2*len(names))
	both(job)(patterns.Weights(), values)
	replicates := request.plan().Run(job, sample, len(values), both)
	var doubted doubts
	defer doubted.note(&result.Remarks)
	rare, apart := evidenceOf(job, patterns).rare(20), evidenceOf(job, patterns.Only(0, 1)).disagreeing
	for i, name := range names {
		a, b := values[i], values[len(names)+i]
		difference := point("the difference in "+name, a-b)
		if math.IsNaN(a - b) {
			result.Note("For at least one rater %s is undefined: a label that it needs does not occur.", name)
		} else if request.B > 0 {
			floats.Sub(replicates[i], replicates[len(names)+i])
			difference.setSE(gonum.StdDev(slices.DeleteFunc(slices.Clone(replicates[i]), math.IsNaN), nil))
			difference.setPercentiles(replicates[i], request.Conf, &result.Remarks)
		}
		// Sensitivity and specificity each rest on a part of the items.
		reason, isPartial := rare, name == "sensitivity" || name == "specificity"
		if reason == "" && (apart < 10 || isPartial && apart < 20 || request.Level != stat.Nominal && apart < 15) {
			reason = fmt.Sprintf("a and b differ on only %d item(s)", apart)
		}
		difference.Statistic = name
		doubted.add(difference, reason)
		result.Stats = append(result.Stats, Difference{name, a, b, a - b, difference.SE, difference.Lower, difference.Upper})
	}
}

// againstReference makes one rater's statistics as hr_agreement would, from the counts of the three coders' patterns.
func againstReference(job *work.Job, patterns *ratings.Ratings, rater int32, level stat.Level, positive int32) func(*work.Job) resample.Statistic {
	pair := patterns.Only(rater, referenceCoder)
	if level != stat.Nominal {
		tallies := pair.Tallies(job)
		alpha := stat.NewAlpha(job, tallies.Ratings, level)
		agrees := make([]float64, pair.Len())
		for pattern := range agrees {
			agrees[pattern] = float64(work.OneIf[int](pair.Label[2*pattern] == pair.Label[2*pattern+1]))
		}
		return func(job *work.Job) resample.Statistic {
			of, merged := alpha.Function(job), make([]float64, tallies.Len())
			return func(counts, values []float64) {
				clear(merged)
				for pattern, count := range counts {
					merged[tallies.Of[pattern]] += count
				}
				values[0], values[1] = floats.Dot(counts, agrees)/floats.Sum(counts), of(merged)
			}
		}
	}
	categories := 0.0
	for code, used := range pair.UsedLabels(job) {
		categories += float64(work.OneIf[int](used || int32(code) == positive))
	}
	return func(*work.Job) resample.Statistic {
		cross := stat.NewCross(pair)
		return func(counts, values []float64) {
			cross.Load(counts)
			if values[0], values[1], values[2] = cross.Agreement(), cross.Kappa(), cross.AC1(categories); positive != data.Missing {
				t := cross.Against(positive)
				values[3], values[4], values[5] = t.A/(t.A+t.C), t.D/(t.D+t.B), t.Specific()
			}
		}
	}
}

func (result *ComparisonResult) print(page *report.Page) error {
	page.Line(fmt.Sprintf("<hr_comparison> a and b against the reference, %s, %d item(s)", result.Level, result.N))
	page.Line("")
	report.Rows(page, result.Stats)
	page.Line("")
	page.Line("The difference is a - b; its interval is paired over the items.")
	printBootstrap(page, result.Conf, result.Bootstrap)
	if result.Positive != "" {
		page.Line(fmt.Sprintf("Positive label: %s.", report.Plain(result.Positive)))
	}
	printRemarks(page, result.Remarks)
	return nil
}
