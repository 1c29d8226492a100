package engine

import (
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/ratings"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// Input is an argument that holds ratings. At most one member is set.
type Input struct {
	Column data.Source     // one rater's labels
	Table  *data.Table     // a column per coder
	Spec   *RatingsRequest // any layout
	Result Result          // of Ratings, or of ExtractAgreement where an operation takes one
}

func (in Input) given() bool { return in != Input{} }

// read builds the ratings. Least is that of ratings.Use.
func (in Input) read(job *work.Job, argument string, least int) (*ratings.Ratings, error) {
	use := ratings.Use{Argument: argument, Least: least}
	switch stored, isRatings := in.Result.(*RatingsResult); {
	case isRatings:
		return stored.ratings(job)
	case in.Spec != nil:
		return ratings.Read(job, *in.Spec, use)
	case in.Table != nil:
		return ratings.Read(job, RatingsRequest{Data: *in.Table}, use)
	case in.Column != nil:
		return nil, fault.Setting("`%s` is one rater's labels; give a table with items in rows and coders in columns, or a value of hr_ratings().", argument)
	case in.Result != nil:
		return nil, fault.Setting("`%s` is a result, not ratings; give a table with a column per coder, or a value of hr_ratings().", argument)
	}
	return nil, fault.Setting("`%s` is missing; give a table with a column per coder, or a value of hr_ratings().", argument)
}

// pairable returns the items that have at least two labels, and the number of the others.
func pairable(job *work.Job, r *ratings.Ratings) (*ratings.Ratings, int64, error) {
	kept, dropped := r.WithAtLeast(job, 2)
	switch {
	case kept.Len() > 0:
		return kept, dropped, nil
	case len(r.Coders) == 2:
		return nil, 0, fault.Setting("No item was labelled by both %s and %s, so there is nothing to compare.", fault.Quote(r.Coders[0]), fault.Quote(r.Coders[1]))
	}
	return nil, 0, fault.Setting("No item has labels from two coders, so there is nothing to compare.")
}

// measurable returns the pairable items on the labels that they use, which must suit the level.
func measurable(job *work.Job, all *ratings.Ratings, level stat.Level, remarks *fault.Remarks) (*ratings.Ratings, error) {
	r, dropped, err := pairable(job, all)
	if err != nil {
		return nil, err
	}
	remarks.Include(all.Remarks)
	noteUnpairable(dropped, remarks)
	r = withoutUnused(job, r, level, data.Missing, remarks)
	return r, checkLevel(&r.Scale, level, remarks)
}

func noteUnpairable(dropped int64, remarks *fault.Remarks) {
	if dropped > 0 {
		remarks.Note("%d item(s) with fewer than two labels are left out.", dropped)
	}
}

// withoutUnused narrows the scale to the labels in use, and one more that may be named to stay.
func withoutUnused(job *work.Job, r *ratings.Ratings, level stat.Level, stays int32, remarks *fault.Remarks) *ratings.Ratings {
	used := r.UsedLabels(job)
	if stays != data.Missing {
		used[stays] = true
	}
	var unused []int32
	for code, isUsed := range used {
		if !isUsed {
			unused = append(unused, int32(code))
		}
	}
	if unused != nil && (level == stat.Nominal || r.Scale.Order != labels.Sorted) {
		remarks.Note("Labels that no compared item has are left out: %s.", r.Scale.Quote(unused))
	}
	return r.KeepLabels(job, used)
}

// checkLevel refuses labels that do not suit a level.
func checkLevel(scale *labels.Scale, level stat.Level, remarks *fault.Remarks) error {
	purpose := "The " + string(level) + " level"
	switch level {
	case stat.Ordinal:
		return scale.CheckOrder(purpose, remarks)
	case stat.Interval, stat.Ratio:
		return scale.CheckNumbers(purpose, level == stat.Ratio)
	default:
		scale.WarnOfRounding(remarks)
		return nil
	}
}

// warnIfUnrelated speaks where two coders of complete patterns seem to spell their labels differently.
func warnIfUnrelated(r *ratings.Ratings, first, second int32, remarks *fault.Remarks) {
	users, counts := make([]uint8, r.Scale.Len()), [4]int{}
	var examples [2]int32
	for _, start := range r.Start[:r.Len()] {
		examples = [2]int32{r.Label[start+first], r.Label[start+second]}
		users[examples[0]] |= 1
		users[examples[1]] |= 2
	}
	for _, user := range users {
		counts[user]++
	}
	if counts[3] == 0 && counts[1] > 1 && counts[2] > 1 {
		remarks.Warn("%s and %s have no label in common, so they never agree: one has %s where the other has %s. If they spell the same labels differently, recode one.",
			fault.Quote(r.Coders[first]), fault.Quote(r.Coders[second]), r.Scale.Quote(examples[:1]), r.Scale.Quote(examples[1:]))
	}
}

// findPositive returns the code of the positive label, or data.Missing where none is asked for.
func findPositive(scale *labels.Scale, positive data.Value, level stat.Level) (int32, error) {
	if positive.Kind == data.None {
		return data.Missing, nil
	}
	if level != stat.Nominal {
		return 0, fault.Setting("`positive` is %s, but it needs the nominal level and `level` is %q. Leave one of them out.", fault.Quote(positive.String()), level)
	}
	code := scale.Find(positive)
	if code == data.Missing {
		return 0, fault.Setting("`positive` is %s, which is neither a label in use nor a declared level. Give one of %s.", fault.Quote(positive.String()), scale.Sequence())
	}
	return code, nil
}
