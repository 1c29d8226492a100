package engine

import (
	"fmt"
	"math"

	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/resample"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// fewItems is the number of items below which a coefficient is too unstable to read (Hayes and Krippendorff 2007).
const fewItems = 30

const alphaName = "Krippendorff's alpha"

// alphaSummary is alpha as hr_agreement and gr_extract_agreement report it.
type alphaSummary struct {
	tallies   *ratings.Ratings
	function  *stat.Alpha // nil below fewItems
	agreement float64
	alpha     Stat
	withheld  string // why alpha is NA
}

// summariseAlpha takes the tallies of pairable items whose labels suit the level.
func summariseAlpha(job *work.Job, patterns ratings.Patterns, level stat.Level, plan resample.Plan, conf float64, remarks *fault.Remarks) alphaSummary {
	n, tallies, sample := patterns.Total(), patterns.Ratings, resample.Sample{}
	if plan.B > 0 && n >= fewItems {
		sample, tallies = resample.Items(job, patterns)
	}
	summary := alphaSummary{tallies: tallies, agreement: stat.PercentAgreement(job, tallies), alpha: point(alphaName, stat.NA)}
	if n < fewItems {
		summary.withheld = fmt.Sprintf("Only %d pairable item(s); alpha needs at least %d, so percent agreement is reported instead.", n, fewItems)
		if n == 0 {
			summary.withheld = "No item has two values, so there is nothing to compare."
		}
		return summary
	}
	alpha := stat.NewAlpha(job, tallies, level)
	summary.function = alpha
	if summary.alpha.Estimate = alpha.Value(job); math.IsNaN(summary.alpha.Estimate) {
		summary.withheld = "Every value is the same, so alpha is undefined and percent agreement is reported instead."
	} else if plan.B > 0 {
		summary.alpha.setPercentiles(alpha.Replicates(job, plan, sample), conf, remarks)
		var doubted doubts
		doubted.add(summary.alpha, evidenceOf(job, tallies).againstKappa(level == stat.Nominal))
		doubted.note(remarks)
	}
	return summary
}
