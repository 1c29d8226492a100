package main

import (
	"context"
	"math"
	"slices"
	"strings"

	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/stat"
)

// outcome is what one interval of one run did.
type outcome struct {
	statistic               string
	reported, covers, noted bool
}

// study runs an operation on fresh ratings.
type study struct {
	name string
	run  func(sampler) []outcome
}

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// judge holds intervals to their truths. A statistic that is not listed has the truth otherwise.
func judge(rows []engine.Stat, truths map[string]float64, otherwise float64, notes []string) []outcome {
	var outcomes []outcome
	for _, row := range rows {
		truth, listed := truths[row.Statistic]
		if !listed {
			truth = otherwise
		}
		outcomes = append(outcomes, outcome{
			statistic: row.Statistic, reported: !math.IsNaN(row.Upper), covers: !(row.Lower > truth) && truth <= row.Upper,
			noted: slices.ContainsFunc(notes, func(note string) bool {
				return strings.Contains(note, "under 90%") && strings.Contains(note, `"`+row.Statistic+`"`)
			}),
		})
	}
	return outcomes
}

func declared(columns [][]float64, categories ...string) engine.Input {
	ratings := input(columns)
	ratings.Spec.Categories = data.TextColumn(categories...)
	return ratings
}

func twoRaters(s sampler) []outcome {
	request := engine.DefaultAgreement()
	request.X, request.Positive, request.Seed = declared(s.coders(2, s.binary), "0", "1"), data.NumberValue(1), s.Int64N(1e9)
	result := must(engine.Agreement(ctx, request))
	return judge(result.Stats, binaryTruths(s.prevalence, s.agreement), s.agreement, result.Notes)
}

func alpha(level stat.Level, coders int) func(sampler) []outcome {
	return func(s sampler) []outcome {
		draw := s.fivePoint
		if level == stat.Nominal {
			draw = s.binary
		}
		request := engine.DefaultAgreement()
		request.Coders, request.Level, request.Seed = input(s.coders(coders, draw)), level, s.Int64N(1e9)
		request.Coders.Spec.Layout = "" // alpha, also for two coders
		result := must(engine.Agreement(ctx, request))
		return judge(result.Stats, nil, s.agreement, result.Notes)
	}
}

func coefficients(coders int, weights string) func(sampler) []outcome {
	return func(s sampler) []outcome {
		request, truths := engine.DefaultCoefficients(), binaryTruths(s.prevalence, s.agreement)
		if request.Weights.Name = weights; weights == "identity" {
			request.Ratings = declared(s.coders(coders, s.binary), "0", "1")
		} else {
			request.Ratings, truths = declared(s.coders(coders, s.fivePoint), "1", "2", "3", "4", "5"), quadraticTruths(s.condition)
		}
		result := must(engine.Coefficients(ctx, request))
		var rows []engine.Stat
		for _, row := range result.Stats {
			rows = append(rows, row.Stat)
		}
		return judge(rows, truths, s.agreement, result.Notes)
	}
}

func icc(fivePoint bool) func(sampler) []outcome {
	return func(s sampler) []outcome {
		columns, averaged, limit := s.measurements(2), 2*s.agreement/(1+s.agreement), 1.96*math.Sqrt(2*(1-s.agreement))
		if fivePoint {
			// The squared distance on the scale's own units is 16 times the weights'.
			columns, limit = s.coders(2, s.fivePoint), 1.96*math.Sqrt(16*(1-quadraticTruths(s.condition)["mean item agreement"]))
		}
		result := must(engine.ICC(ctx, engine.ICCRequest{Ratings: input(columns), Conf: 0.95}))
		var rows []engine.Stat
		for _, row := range result.Stats {
			rows = append(rows, row.Stat)
		}
		return judge(rows, map[string]float64{
			"ICC(1,k)": averaged, "ICC(2,k)": averaged, "ICC(3,k)": averaged,
			"Bland-Altman bias": 0, "Bland-Altman lower limit": -limit, "Bland-Altman upper limit": limit,
		}, s.agreement, result.Notes)
	}
}

// lead is how much better rater a is than rater b; the two lie either side of the condition's agreement.
const lead = 0.1

func comparison(level stat.Level) func(sampler) []outcome {
	return func(s sampler) []outcome {
		request, draw, truths := engine.DefaultCompare(), s.binary, map[string]float64{}
		worse := binaryTruths(s.prevalence, s.agreement-lead/2)
		for name, better := range binaryTruths(s.prevalence, s.agreement+lead/2) {
			truths[name] = better - worse[name]
		}
		if level != stat.Nominal {
			draw = s.fivePoint
		}
		reference := s.column(func(int) float64 { return draw() })
		if request.Level, request.Seed = level, s.Int64N(1e9); level == stat.Nominal && slices.Contains(reference, 1) {
			request.Positive = data.NumberValue(1)
		}
		request.Reference = data.NumberColumn(reference)
		request.First, request.Second = data.NumberColumn(s.copyOf(reference, s.agreement+lead/2, draw)), data.NumberColumn(s.copyOf(reference, s.agreement-lead/2, draw))
		result := must(engine.Compare(ctx, request))
		var rows []engine.Stat
		for _, row := range result.Stats {
			if level == stat.Nominal || row.Statistic != "observed agreement" {
				rows = append(rows, engine.Stat{Statistic: row.Statistic, Lower: row.Lower, Upper: row.Upper})
			}
		}
		return judge(rows, truths, lead, result.Notes)
	}
}

// planning asks whether the items planned from a pilot give a width within 15% of the one asked for.
func planning(s sampler) []outcome {
	request := engine.DefaultSampleSize()
	request.Ratings, request.Width = input(s.coders(2, s.binary)), 0.1
	result, err := engine.SampleSize(ctx, request)
	if err != nil {
		return []outcome{{statistic: "width within 15%"}} // a pilot in perfect agreement plans nothing
	}
	// The variance of kappa with equal margins (Bloch and Kraemer 1989).
	k := s.agreement
	variance := (1 - k) * ((1-k)*(1-2*k) + k*(2-k)/(2*s.prevalence*(1-s.prevalence)))
	width := 2 * 1.959964 * math.Sqrt(variance/float64(result.N))
	noted := slices.ContainsFunc(result.Notes, func(note string) bool { return strings.Contains(note, "15%") })
	return []outcome{{statistic: "width within 15%", reported: true, covers: math.Abs(width/request.Width-1) <= 0.15, noted: noted}}
}

var studies = []study{
	{"hr_agreement, two raters", twoRaters},
	{"hr_agreement, nominal, 2 coders", alpha(stat.Nominal, 2)},
	{"hr_agreement, ordinal, 3 coders", alpha(stat.Ordinal, 3)},
	{"hr_agreement, interval, 2 coders", alpha(stat.Interval, 2)},
	{"hr_agreement, ratio, 3 coders", alpha(stat.Ratio, 3)},
	{"hr_coefficients, 2 coders", coefficients(2, "identity")},
	{"hr_coefficients, quadratic, 4 coders", coefficients(4, "quadratic")},
	{"hr_icc, measurements", icc(false)},
	{"hr_icc, five points", icc(true)},
	{"hr_compare, nominal", comparison(stat.Nominal)},
	{"hr_compare, ordinal", comparison(stat.Ordinal)},
}
