package engine

import (
	"context"
	"fmt"
	"strconv"

	"hragree/engine/fault"
	"hragree/engine/report"
	"hragree/engine/work"
)

// Result is any operation's result.
type Result interface {
	print(page *report.Page) error
}

// NewResult returns an empty result of a class, or nil.
func NewResult(class string) Result {
	switch class {
	case "hr_agreement":
		return &AgreementResult{}
	case "gr_extract_agreement":
		return &ExtractResult{}
	case "hr_coefficients":
		return &CoefficientsResult{}
	case "hr_icc":
		return &ICCResult{}
	case "hr_diagnosis":
		return &DiagnosisResult{}
	case "hr_comparison":
		return &ComparisonResult{}
	case "hr_sample_size":
		return &SampleSizeResult{}
	case "hr_ratings":
		return &RatingsResult{}
	}
	return nil
}

// RenderRequest asks for a result's report.
type RenderRequest struct {
	Result Result `json:"result"`
	Digits int    `json:"digits"`
	Width  int    `json:"width"`
}

// DefaultRender holds the default arguments.
func DefaultRender() RenderRequest { return RenderRequest{Digits: 3, Width: 80} }

// Text is a result that is just text.
type Text struct {
	Text string `json:"text"`
}

// Render returns the printed form of a result, without a final line break.
func Render(ctx context.Context, request RenderRequest) (Text, error) {
	return work.Run(ctx, func(*work.Job) (Text, error) {
		switch {
		case request.Result == nil:
			return Text{}, fault.Setting("`result` is missing; give the result of an operation.")
		case request.Digits < 0 || request.Digits > 15:
			return Text{}, fault.Setting("`digits` is %d; give a whole number from 0 to 15.", request.Digits)
		case request.Width < 1:
			return Text{}, fault.Setting("`width` is %d; give the number of characters in a line.", request.Width)
		}
		page := report.Page{Digits: request.Digits, Width: request.Width}
		err := request.Result.print(&page)
		return Text{Text: page.Text()}, err
	})
}

// percent writes a confidence level, such as "95%".
func percent(conf float64) string { return strconv.FormatFloat(100*conf, 'g', 10, 64) + "%" }

func codersPhrase(coders int) string {
	if coders == 0 {
		return "unnamed coders"
	}
	return fmt.Sprintf("%d coders", coders)
}

func printBootstrap(page *report.Page, conf float64, bootstrap Bootstrap) {
	page.Line(fmt.Sprintf("Intervals at %s; bootstrap B = %d, seed %d.", percent(conf), bootstrap.B, bootstrap.Seed))
}

func printRemarks(page *report.Page, remarks fault.Remarks) {
	for _, note := range remarks.Notes {
		page.Line("Note: " + report.Plain(note))
	}
	for _, warning := range remarks.Warnings {
		page.Line("Warning: " + report.Plain(warning))
	}
}
