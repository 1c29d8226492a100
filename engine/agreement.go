package engine

import (
	"context"
	"fmt"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/ratings"
	"hragree/engine/report"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// AgreementRequest holds the arguments of hr_agreement.
type AgreementRequest struct {
	X        Input       `json:"x"`
	Y        data.Source `json:"y"`
	Coders   Input       `json:"coders"`
	Level    stat.Level  `json:"level"`
	Positive data.Value  `json:"positive"`
	Resampling
	// NeedsOrder refuses words with no declared order at the ordinal level, where hr_agreement sorts them.
	NeedsOrder bool
}

// DefaultAgreement holds the default arguments.
func DefaultAgreement() AgreementRequest {
	return AgreementRequest{Level: stat.Nominal, Resampling: defaultResampling()}
}

// AgreementResult is the value of hr_agreement.
type AgreementResult struct {
	Header
	Type        string         `json:"type"`
	Level       stat.Level     `json:"level"`
	N           int64          `json:"n"`
	Dropped     int64          `json:"dropped"`
	Categories  distinct.Texts `json:"categories"`
	Table       *data.Matrix   `json:"table"`
	Stats       []Stat         `json:"stats"`
	Po          float64        `json:"po"`
	Kappa       float64        `json:"kappa"`
	Alpha       float64        `json:"alpha"`
	ParadoxFlag bool           `json:"paradox_flag"`
	Positive    string         `json:"positive"`
	fault.Remarks
	Conf      float64   `json:"conf"`
	Bootstrap Bootstrap `json:"bootstrap"`
	NCoders   int       `json:"n_coders"` // 0 where the coders are not known

	doubted doubts
}

// The types of AgreementResult.
const (
	TwoRaters = "two_raters"
	Coders    = "coders"
)

// Above these numbers of categories a table is left out of the result, and out of the report.
const (
	mostTabulated = 1000
	mostPrinted   = 40
)

// Agreement measures two raters on nominal labels, or any number of coders by Krippendorff's alpha.
func Agreement(ctx context.Context, request AgreementRequest) (*AgreementResult, error) {
	return work.Run(ctx, func(job *work.Job) (*AgreementResult, error) {
		if err := request.check(); err != nil {
			return nil, err
		}
		if err := request.Level.Check("level"); err != nil {
			return nil, err
		}
		all, isPair, err := request.read(job)
		if err != nil {
			return nil, err
		}
		kept, dropped, err := pairable(job, all)
		if err != nil {
			return nil, err
		}
		if !isPair && request.Positive.Kind != data.None {
			return nil, fault.Setting("`positive` is %s, but it needs two raters and these are coders. "+
				"Give the rater as `x` and the reference as `y`, or leave `positive` out.", fault.Quote(request.Positive.String()))
		}
		positive, err := findPositive(&kept.Scale, request.Positive, request.Level)
		if err != nil {
			return nil, err
		}
		result := &AgreementResult{
			Header: header("hr_agreement"), Level: request.Level, N: kept.Total(), Dropped: dropped, Kappa: stat.NA, Alpha: stat.NA,
			Remarks: all.Remarks, Conf: request.Conf, Bootstrap: request.record(), NCoders: len(all.Coders),
		}
		noteUnpairable(dropped, &result.Remarks)
		kept = withoutUnused(job, kept, request.Level, positive, &result.Remarks)
		if kept.Scale.Len() > mostTabulated {
			result.Note("With %d categories, more than %d, `table` is left out.", kept.Scale.Len(), mostTabulated)
		}
		if isPair && request.Level == stat.Nominal {
			result.twoRaters(job, kept, request)
			return result, nil
		}
		return result, result.coders(job, kept, request)
	})
}

// read returns the ratings, and whether they were given as two raters and not as a table of coders.
func (request *AgreementRequest) read(job *work.Job) (r *ratings.Ratings, isPair bool, err error) {
	input, argument := request.X, "x"
	switch {
	case request.Coders.given() && (request.X.given() || request.Y != nil):
		return nil, false, fault.Setting("`coders` is given beside `x` or `y`; give either two raters as `x` and `y`, or a table as `coders`.")
	case request.Coders.given():
		input, argument = request.Coders, "coders"
	case request.X.Column != nil || !request.X.given() && request.Y != nil:
		r, err = ratings.FromArguments(job, []string{"x", "y"}, []data.Source{request.X.Column, request.Y})
		return r, true, err
	case request.Y != nil:
		return nil, false, fault.Setting("`x` is a table, so `y` must be left out. To compare two raters, give one column as `x` and the other as `y`.")
	}
	if r, err = input.read(job, argument, 2); err != nil {
		return nil, false, err
	}
	hasLayout := input.Result != nil || input.Spec != nil && input.Spec.Layout != ""
	return r, hasLayout && len(r.Coders) == 2, nil
}

func (result *AgreementResult) coders(job *work.Job, r *ratings.Ratings, request AgreementRequest) error {
	if request.Level == stat.Ordinal && r.Scale.OrderIsGuessed() && !r.Scale.Sets && !request.NeedsOrder {
		result.Warn("The labels have no declared order, so they were sorted: %s. %s", r.Scale.Sequence(), labels.HowToOrder)
	} else if err := checkLevel(&r.Scale, request.Level, &result.Remarks); err != nil {
		return err
	}
	summary := summariseAlpha(job, r.Tallies(job), request.Level, request.plan(), request.Conf, &result.Remarks)
	if summary.withheld != "" {
		result.Note("%s", summary.withheld)
	}
	result.Type, result.Po, result.Alpha = Coders, summary.agreement, summary.alpha.Estimate
	result.Stats = []Stat{point("percent agreement", summary.agreement), summary.alpha}
	result.Categories = r.Scale.Texts(job)
	if r.Scale.Len() <= mostTabulated {
		names := result.Categories.Strings()
		result.Table = &data.Matrix{Rows: names, Columns: names, Values: stat.Coincidences(job, summary.tallies)}
	}
	return nil
}

func (result *AgreementResult) print(page *report.Page) error {
	caption := "Coincidence matrix:"
	if result.Type == TwoRaters {
		caption = "Counts (rows x, columns y):"
		page.Line(fmt.Sprintf("<hr_agreement> two raters, %s, %d item(s)", result.Level, result.N))
	} else {
		page.Line(fmt.Sprintf("<hr_agreement> %s, %s, %d pairable item(s)", codersPhrase(result.NCoders), result.Level, result.N))
	}
	page.Line("")
	if table := result.Table; table != nil {
		if len(table.Columns) > mostPrinted {
			page.Line(fmt.Sprintf("%s %d categories, too many to print; see `table`.", caption, len(table.Columns)))
		} else {
			page.Line(caption)
			page.Matrix(table)
		}
		page.Line("")
	}
	report.Rows(page, result.Stats)
	page.Line("")
	printBootstrap(page, result.Conf, result.Bootstrap)
	if result.Positive != "" {
		page.Line(fmt.Sprintf("Positive label: %s; y is the reference.", report.Plain(result.Positive)))
	}
	printRemarks(page, result.Remarks)
	return nil
}
