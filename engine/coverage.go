package engine

import (
	"cmp"
	"fmt"
	"math"

	"hragree/engine/fault"
	"hragree/engine/ratings"
	"hragree/engine/work"
)

// The thresholds in this file come from the simulation in bench/coverage; docs/coverage.md has its table.

// evidence counts the items that an interval's width rests on.
type evidence struct {
	items       int64
	disagreeing int64
	uncommon    int64 // not unanimous on the commonest label; exact where they are under half
}

func evidenceOf(job *work.Job, r *ratings.Ratings) evidence {
	var e evidence
	unanimous := func(item int) (int32, bool) {
		given := r.Label[r.Start[item]:r.Start[item+1]]
		for _, label := range given {
			if label != given[0] {
				return 0, false
			}
		}
		return given[0], true
	}
	// The majority vote of Boyer and Moore (1981) needs no count for each label.
	var commonest int32
	var lead int64
	for item := range r.Len() {
		job.Tick(item)
		count := r.CountOf(item)
		switch label, ok := unanimous(item); {
		case !ok:
			e.disagreeing += count
		case label == commonest:
			lead += count
		case count > lead:
			commonest, lead = label, count-lead
		default:
			lead -= count
		}
		e.items += count
	}
	for item := range r.Len() {
		job.Tick(item)
		if label, ok := unanimous(item); !ok || label != commonest {
			e.uncommon += r.CountOf(item)
		}
	}
	return e
}

// rare says why there are too few items off the commonest label, or nothing.
func (e evidence) rare(least int64) string {
	if e.uncommon >= least || 3*e.uncommon >= e.items {
		return ""
	}
	return fmt.Sprintf("only %d item(s) have a label other than the commonest", e.uncommon)
}

// scarce says why there are too few disagreements, or nothing. They must also be at most one item in so many.
func (e evidence) scarce(least, oneIn int64) string {
	if e.disagreeing >= least || oneIn*e.disagreeing > e.items {
		return ""
	}
	return fmt.Sprintf("only %d item(s) have a disagreement", e.disagreeing)
}

// againstKappa is the doubt about the bootstrap interval of a kappa or an alpha.
func (e evidence) againstKappa(nominal bool) string {
	if nominal {
		return e.rare(13)
	}
	return cmp.Or(e.rare(30), e.scarce(15, 4))
}

// againstStudent is the doubt about a t interval. One that takes no margins minds no rare label.
func (e evidence) againstStudent(nominal, takesMargins bool) string {
	switch {
	case !nominal:
		return e.againstKappa(false)
	case takesMargins:
		return cmp.Or(e.rare(13), e.scarce(9, 12))
	}
	return e.scarce(9, 12)
}

// doubts gathers the intervals that are known to cover badly in data like these, by the reason.
type doubts struct {
	reasons    []string
	statistics map[string][]string
}

func (d *doubts) add(row Stat, reason string) {
	if reason == "" || math.IsNaN(row.Upper) {
		return
	}
	if d.statistics == nil {
		d.statistics = map[string][]string{}
	}
	if d.statistics[reason] == nil {
		d.reasons = append(d.reasons, reason)
	}
	d.statistics[reason] = append(d.statistics[reason], row.Statistic)
}

func (d *doubts) note(remarks *fault.Remarks) {
	for _, reason := range d.reasons {
		remarks.Note("The interval may be too narrow for %s: %s, and in simulation such 95%% intervals can cover under 90%%.", fault.List(d.statistics[reason]), reason)
	}
}
