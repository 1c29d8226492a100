package engine

import (
	"math"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/resample"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// twoRaters fills in the two-rater set, from complete pairs.
func (result *AgreementResult) twoRaters(job *work.Job, r *ratings.Ratings, request AgreementRequest) {
	k, positive := r.Scale.Len(), data.Missing
	shown := distinct.Sequence(k)
	if request.Positive.Kind != data.None {
		positive = r.Scale.Find(request.Positive)
		result.Positive = r.Scale.Name(int(positive))
		if k == 2 {
			shown = []int32{positive, 1 - positive}
		}
	}
	if r.Coders[0] != "x" || r.Coders[1] != "y" {
		result.Note("x is %s and y is %s.", fault.Quote(r.Coders[0]), fault.Quote(r.Coders[1]))
	}
	places := distinct.Invert(shown)
	sample, cells := stat.CellSample(job, r.Rows(job).Canonical(job), places)
	result.tabulate(job, cells, shown, places)
	r.Scale.WarnOfRounding(&result.Remarks)
	warnIfUnrelated(cells, 0, 1, &result.Remarks)

	coefficients := stat.NewCoefficients(job, cells, stat.Identity{})
	cross := stat.NewCross(cells).Load(coefficients.Weights)
	agreement := result.proportion("observed agreement", cross.Agreed, cross.N, "")
	kappa := result.kappa(job, coefficients, cells, sample, request)
	pabak, ac1 := point("PABAK", stat.NA), point("AC1", stat.NA)
	if k > 1 {
		rescale := func(po float64) float64 { return (float64(k)*po - 1) / float64(k-1) }
		pabak.Estimate, pabak.Lower, pabak.Upper = coefficients.BrennanPrediger().Value, rescale(agreement.Lower), rescale(agreement.Upper)
		gwet := coefficients.Gwet()
		ac1.Estimate = gwet.Value
		ac1.setStudent(gwet.Deviation(coefficients.Weights)/math.Sqrt(cross.N), cross.N, result.Conf, -1, &result.Remarks)
	} else {
		result.Note("PABAK and AC1 are undefined with one category.")
	}
	result.Type, result.Po, result.Kappa = TwoRaters, agreement.Estimate, kappa.Estimate
	result.Stats = []Stat{agreement, kappa, pabak, ac1}
	// The thresholds are inclusive, so rounding must not carry kappa over one.
	result.ParadoxFlag = result.Po >= 0.8 && result.Kappa <= 0.4+noWidth
	if k == 2 {
		result.binaryIndices(cross.Against(shown[0]))
	}
	if positive != data.Missing {
		result.accuracy(cross.Against(positive))
	}
	evidence := evidenceOf(job, cells)
	result.doubted.add(kappa, evidence.againstKappa(true))
	result.doubted.add(ac1, evidence.againstStudent(true, false))
	result.doubted.note(&result.Remarks)
	if result.ParadoxFlag {
		result.Note("Kappa paradox: the margins are so uneven that kappa says as much about them as about agreement. " +
			"Read it with the table and the other rows, and do not compare it with a kappa from another sample.")
	}
}

func (result *AgreementResult) tabulate(job *work.Job, cells *ratings.Ratings, shown, places []int32) {
	k := len(shown)
	result.Categories = data.BuildTexts(job, k, func(out []byte, place int) []byte { return cells.Scale.AppendName(out, int(shown[place])) })
	if k > mostTabulated {
		return
	}
	names := result.Categories.Strings()
	result.Table = &data.Matrix{RowTitle: "x", ColumnTitle: "y", Rows: names, Columns: names, Values: make([]float64, k*k)}
	for cell, count := range cells.Count {
		result.Table.Values[int(places[cells.Label[2*cell]])*k+int(places[cells.Label[2*cell+1]])] = float64(count)
	}
}

func (result *AgreementResult) kappa(job *work.Job, coefficients *stat.Coefficients, cells *ratings.Ratings, sample resample.Sample, request AgreementRequest) Stat {
	cohen := coefficients.Conger()
	kappa := point("kappa", cohen.Value)
	if math.IsNaN(kappa.Estimate) {
		result.Note("Kappa is undefined: both raters gave every item the same one label, so chance agreement is 1.")
		return kappa
	}
	kappa.setSE(cohen.Deviation(coefficients.Weights) / math.Sqrt(float64(result.N)))
	if request.B > 0 {
		replicates := request.plan().Run(job, sample, 1, func(*work.Job) resample.Statistic {
			cross := stat.NewCross(cells)
			return func(counts, values []float64) { values[0] = cross.Load(counts).Kappa() }
		})
		kappa.setPercentiles(replicates[0], result.Conf, &result.Remarks)
	} else if math.IsNaN(kappa.SE) {
		result.Note("The standard error of kappa is 0 in these data, which would read as certainty, so it is NA.")
	}
	return kappa
}

// proportion is a row with a Wilson interval. Otherwise says why there may be no trials.
func (result *AgreementResult) proportion(name string, successes, trials float64, otherwise string) Stat {
	row := result.definedIf(point(name, successes/trials), otherwise)
	row.Lower, row.Upper = stat.Wilson(successes, trials, result.Conf)
	if min(successes, trials-successes) == 1 { // Wilson's interval then excludes the smallest true rates
		result.doubted.add(row, "one item alone keeps the share from 0 or 1")
	}
	return row
}

func (result *AgreementResult) definedIf(row Stat, otherwise string) Stat {
	if math.IsNaN(row.Estimate) {
		result.Note("The %s is undefined: %s.", row.Statistic, otherwise)
	}
	return row
}

// binaryIndices adds the rows of Byrt, Bishop and Carlin (1993), and specific agreement.
func (result *AgreementResult) binaryIndices(t stat.Binary) {
	n := float64(result.N)
	prevalence := (t.A - t.D) / n
	result.ParadoxFlag = result.ParadoxFlag || math.Abs(prevalence) > 0.8
	result.Stats = append(result.Stats,
		point("prevalence index", prevalence),
		point("bias index", (t.B-t.C)/n),
		result.definedIf(point("positive agreement", t.Specific()), "neither rater used the first label"),
		result.definedIf(point("negative agreement", t.Negated().Specific()), "neither rater used the second label"))
}

func (result *AgreementResult) accuracy(t stat.Binary) {
	result.Stats = append(result.Stats,
		result.proportion("sensitivity", t.A, t.A+t.C, "the reference has no positive item"),
		result.proportion("specificity", t.D, t.D+t.B, "the reference has no negative item"),
		result.proportion("PPV", t.A, t.A+t.B, "x has no positive item"),
		result.proportion("NPV", t.D, t.D+t.C, "x has no negative item"))
}
