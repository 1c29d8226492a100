package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/report"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// SampleSizeRequest holds the arguments of hr_sample_size.
type SampleSizeRequest struct {
	Ratings Input      `json:"ratings"`
	Width   float64    `json:"width"`
	Level   stat.Level `json:"level"`
	Conf    float64    `json:"conf"`
}

// DefaultSampleSize holds the default arguments.
func DefaultSampleSize() SampleSizeRequest {
	return SampleSizeRequest{Width: stat.NA, Level: stat.Nominal, Conf: defaultConf}
}

// SampleSizeResult is the value of hr_sample_size.
type SampleSizeResult struct {
	Header
	N          int64      `json:"n"` // the pairable items needed
	Statistic  string     `json:"statistic"`
	Estimate   float64    `json:"estimate"`
	PilotN     int64      `json:"pilot_n"`
	PilotWidth float64    `json:"pilot_width"`
	Width      float64    `json:"width"`
	Level      stat.Level `json:"level"`
	Conf       float64    `json:"conf"`
	fault.Remarks
}

// SampleSize plans the number of items that gives an interval of some width. The width falls with the
// root of the items, from the pilot's linearised standard error.
func SampleSize(ctx context.Context, request SampleSizeRequest) (*SampleSizeResult, error) {
	return work.Run(ctx, func(job *work.Job) (*SampleSizeResult, error) {
		if !(request.Width > 0 && request.Width < 2) {
			return nil, fault.Setting("`width` is %s; give the whole width of the interval, such as 0.1 for plus or minus 0.05.", spell(request.Width))
		}
		if err := cmp.Or(checkConf(request.Conf), request.Level.Check("level")); err != nil {
			return nil, err
		}
		all, err := request.Ratings.read(job, "ratings", 2)
		if err != nil {
			return nil, err
		}
		result := &SampleSizeResult{Header: header("hr_sample_size"), Width: request.Width, Level: request.Level, Conf: request.Conf}
		r, err := measurable(job, all, request.Level, &result.Remarks)
		if err != nil {
			return nil, err
		}
		deviation := result.pilot(job, r)
		if !(deviation > noWidth) {
			return nil, fault.Setting("In this pilot %s is undefined or has no sampling error, as with perfect agreement or a constant rater, "+
				"so it cannot plan a width. Rate more pilot items.", result.Statistic)
		}
		widthAtOne := 2 * stat.Z(request.Conf) * deviation
		needed := math.Ceil(widthAtOne * widthAtOne / (request.Width * request.Width))
		if needed > ratings.MostItems {
			return nil, fault.Setting("`width` is %s, which would take over %d items; ask for a wider interval.", spell(request.Width), ratings.MostItems)
		}
		if needed < fewItems {
			result.Note("Fewer items would give that width, but a coefficient needs at least %d.", fewItems)
		}
		result.N, result.PilotN = int64(max(needed, fewItems)), r.Total()
		result.PilotWidth = widthAtOne / math.Sqrt(float64(result.PilotN))
		noteFewItems(result.PilotN, &result.Remarks)
		return result, nil
	})
}

// pilot fills in the statistic, and returns its standard error for one item.
func (result *SampleSizeResult) pilot(job *work.Job, r *ratings.Ratings) float64 {
	var c *stat.Coefficients
	var value stat.Linear
	if len(r.Coders) == 2 && result.Level == stat.Nominal {
		c = stat.NewCoefficients(job, r.Rows(job).Ratings, stat.Identity{})
		result.Statistic, value = "kappa", c.Conger()
	} else {
		tallies := r.Tallies(job).Ratings
		c = stat.NewCoefficients(job, tallies, stat.NewAlpha(job, tallies, result.Level).Metric())
		result.Statistic, value = alphaName, c.Krippendorff(result.Level == stat.Ordinal)
	}
	result.Estimate = value.Value
	reason := evidenceOf(job, r).rare(70)
	if reason == "" && value.Unsteadiness(c.Weights) > 0.083 { // 15% is then under 1.8 standard errors
		reason = "a few items carry most of the pilot's sampling error"
	}
	if reason != "" {
		result.Note("The plan is rough: %s, and in simulation over one such plan in ten misses its width by over 15%%. A larger pilot helps.", reason)
	}
	return value.Deviation(c.Weights)
}

func (result *SampleSizeResult) print(page *report.Page) error {
	page.HasUnits = true
	page.Line(fmt.Sprintf("<hr_sample_size> %d item(s) for a %s interval of width %s", result.N, percent(result.Conf), spell(result.Width)))
	page.Line("")
	page.Line(fmt.Sprintf("Pilot: %d item(s), %s %s (%s), width %s.", result.PilotN, result.Statistic, page.Number(result.Estimate), result.Level, page.Number(result.PilotWidth)))
	page.Line("The plan counts pairable items, rated as in the pilot, and includes no margin.")
	printRemarks(page, result.Remarks)
	return nil
}
