package engine

import (
	"hragree/engine/fault"
	"hragree/engine/report"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// byField gives each field of an extraction its rows, on the cells that both tables report.
func (result *CoefficientsResult) byField(job *work.Job, extraction *ExtractResult, request CoefficientsRequest) error {
	result.N, result.NCoders, result.Warnings = int64(extraction.N), 2, extraction.Warnings
	result.Note("Each field is measured on the documents in which both tables report it; `n` counts them.")
	var unordered, unweighted []string
	for i, field := range extraction.Schema {
		r, err := extraction.bothReported(job, i)
		if err != nil {
			return err
		}
		own := request
		if isIdentity := request.Weights.name() == "identity"; field.Level == stat.Nominal && !isIdentity && request.Weights.Matrix == nil {
			own.Weights, unordered = Weights{Name: "identity"}, append(unordered, field.Field)
		} else if field.Level != stat.Nominal && isIdentity {
			unweighted = append(unweighted, field.Field)
		}
		rows := report.Of(coefficientNames, func(name string) Coefficient { return unavailable(name, 0, "No document has a value in both tables.") })
		var remarks fault.Remarks
		if r.Len() > 0 {
			if rows, err = own.rows(job, r.Rows(job).Ratings, &remarks); err != nil {
				return fault.Setting("Field %s: %v", fault.Quote(field.Field), err)
			}
		}
		for _, row := range rows {
			row.Field = field.Field
			result.Stats = append(result.Stats, row)
		}
		for _, note := range append(remarks.Notes, remarks.Warnings...) {
			result.Note("%s: %s", fault.Quote(field.Field), note)
		}
	}
	if unordered != nil {
		result.Note("Nominal fields have no order, so they keep the identity weights: %s.", fault.List(unordered))
	}
	if unweighted != nil {
		result.Note("The identity weights count only exact matches, so alpha here is the nominal one, also for %s.", fault.List(unweighted))
	}
	return nil
}
