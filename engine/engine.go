// Package engine is hragree's Go API: one typed request, function and result for each operation.
//
// A request starts from its Default... function. In a result, NaN is a number that is not available.
package engine

import (
	"context"
	"math"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/resample"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// FormatVersion is the version of the results' form.
const FormatVersion = 1

// MostResamples is the largest B.
const MostResamples = 1_000_000

// WithProgress has keepGoing called on the calling goroutine about every 50 ms; false cancels the call.
func WithProgress(ctx context.Context, keepGoing func(fraction float64) bool) context.Context {
	return work.WithProgress(ctx, keepGoing)
}

// WithThreads stands in for the variable HRAGREE_THREADS; "" is unset.
func WithThreads(ctx context.Context, setting string) context.Context {
	return work.WithThreads(ctx, setting)
}

// Header begins every result.
type Header struct {
	Class         string `json:"class"`
	FormatVersion int    `json:"format_version"`
}

func header(class string) Header { return Header{Class: class, FormatVersion: FormatVersion} }

// Resampling holds the settings of a bootstrap.
type Resampling struct {
	B    int     `json:"B"`
	Conf float64 `json:"conf"`
	Seed int64   `json:"seed"`
}

const defaultConf = 0.95

func defaultResampling() Resampling { return Resampling{B: 2000, Conf: defaultConf, Seed: 1} }

func (r Resampling) check() error {
	switch {
	case r.B < 0:
		return fault.Setting("`B` is %d; give a number of resamples, or 0 for no bootstrap.", r.B)
	case r.B > MostResamples:
		return fault.New(fault.TooLarge, "`B` is %d; the most is %d, and 2000 is enough for a 95%% interval.", r.B, MostResamples)
	case r.Seed < -math.MaxInt32 || r.Seed > math.MaxInt32:
		return fault.Setting("`seed` is %d; give a whole number from -%[2]d to %[2]d.", r.Seed, math.MaxInt32)
	}
	return checkConf(r.Conf)
}

func checkConf(conf float64) error {
	if !(conf > 0 && conf < 1) {
		return fault.Setting("`conf` is %s; give a level between 0 and 1, such as 0.95.", spell(conf))
	}
	return nil
}

// spell writes a number in a message.
func spell(number float64) string {
	if math.IsNaN(number) {
		return "missing"
	}
	return data.NumberValue(number).String()
}

// Bootstrap records in a result how it was resampled.
type Bootstrap struct {
	B    int   `json:"B"`
	Seed int64 `json:"seed"`
}

func (r Resampling) record() Bootstrap   { return Bootstrap{B: r.B, Seed: r.Seed} }
func (r Resampling) plan() resample.Plan { return resample.Plan{B: r.B, Seed: r.Seed} }

// Stat is a row of a `stats` table.
type Stat struct {
	Statistic string  `json:"statistic"`
	Estimate  float64 `json:"estimate"`
	SE        float64 `json:"se"`
	Lower     float64 `json:"lower"`
	Upper     float64 `json:"upper"`
}

// point is a row with only its estimate.
func point(name string, estimate float64) Stat {
	return Stat{Statistic: name, Estimate: estimate, SE: stat.NA, Lower: stat.NA, Upper: stat.NA}
}

// noWidth is the width up to which an interval holds nothing but rounding error.
const noWidth = 1e-12

// setInterval records an interval, unless it has no width, which would read as certainty.
func (s *Stat) setInterval(lower, upper float64, remarks *fault.Remarks) {
	if upper-lower <= noWidth {
		s.SE = stat.NA
		remarks.Note("The interval for %s has no width in these data, which would read as certainty, so it is NA.", s.Statistic)
		return
	}
	s.Lower, s.Upper = lower, upper
}

// setPercentiles records the interval of bootstrap replicates.
func (s *Stat) setPercentiles(replicates []float64, conf float64, remarks *fault.Remarks) {
	lower, upper, undefined := resample.Percentiles(replicates, conf)
	if 100*undefined > len(replicates) {
		remarks.Note("%d of %d resamples, in which %s is undefined, are left out of its interval.", undefined, len(replicates), s.Statistic)
	}
	s.setInterval(lower, upper, remarks)
}

// setSE records a standard error, unless it is nothing but rounding error.
func (s *Stat) setSE(se float64) {
	if se > noWidth/100 {
		s.SE = se
	}
}

// setStudent records a standard error and its t interval, held between the floor and 1.
func (s *Stat) setStudent(se, items, conf, floor float64, remarks *fault.Remarks) {
	if math.IsNaN(s.Estimate) {
		return
	}
	if items < 2 {
		remarks.Note("One item gives no interval for %s.", s.Statistic)
		return
	}
	if s.Estimate < floor {
		floor = math.Inf(-1) // some weights take a coefficient below -1
	}
	s.setSE(se)
	half := stat.T(conf, items-1) * se
	s.setInterval(max(floor, s.Estimate-half), min(1, s.Estimate+half), remarks)
}

// SelfTestPanic panics in a worker, so that a host can see that it survives one.
func SelfTestPanic(ctx context.Context, _ struct{}) (struct{}, error) {
	return work.Run(ctx, func(job *work.Job) (struct{}, error) {
		job.Each(64, math.MaxInt32, func(*work.Job, int) { panic("a panic on purpose") })
		return struct{}{}, nil
	})
}
