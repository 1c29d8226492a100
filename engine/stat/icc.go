package stat

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"
	gonum "gonum.org/v1/gonum/stat"

	"hragree/engine/distinct"
	"hragree/engine/ratings"
	"hragree/engine/work"
)

// Scores are the numeric ratings of items that each have K labels.
type Scores struct {
	N, K float64
	Unit float64 // the data's units in one of ours, in which the scores run from 0 to 1

	job     *work.Job
	r       *ratings.Ratings
	weights []float64
	values  []float64 // of each entry
}

// NewScores prepares complete, numeric ratings whose labels ascend.
func NewScores(job *work.Job, r *ratings.Ratings) *Scores {
	s := &Scores{N: float64(r.Total()), K: float64(r.Size(0)), job: job, r: r, weights: r.Weights()}
	low, high := floats.Min(r.Scale.Numbers), floats.Max(r.Scale.Numbers)
	if s.Unit = high - low; s.Unit == 0 {
		s.Unit = 1
	}
	s.values = make([]float64, len(r.Label))
	job.Ranges(len(s.values), 5, func(from, to int) {
		for entry := from; entry < to; entry++ {
			s.values[entry] = (r.Scale.Numbers[r.Label[entry]] - low) / s.Unit
		}
	})
	return s
}

// MeanSquares are the analysis of variance of Shrout and Fleiss (1979). Without coders, Coders and Error are NaN.
type MeanSquares struct {
	N, K                         float64
	Items, Within, Coders, Error float64
	// Excess is the sampling variance of log F in these data, over what normal scores and errors would give.
	Excess float64
}

// Anova takes every sum of squares about its own mean, so that none is a difference of two others.
func (s *Scores) Anova() MeanSquares {
	r := s.r
	means, effects := make([]float64, r.Len()), make([]float64, len(r.Coders))
	noise, within := make([]float64, r.Len()), 0.0
	for item, weight := range s.weights {
		s.job.Tick(item)
		from, to := r.Start[item], r.Start[item+1]
		for entry := from; entry < to; entry++ {
			means[item] += float64(r.TimesOf(entry)) * s.values[entry]
		}
		means[item] /= s.K
		for coder := range effects {
			effects[coder] += weight * (s.values[int(from)+coder] - means[item])
		}
	}
	floats.Scale(1/s.N, effects)
	for item, weight := range s.weights {
		s.job.Tick(item)
		for i, value := range s.values[r.Start[item]:r.Start[item+1]] {
			offset, times := value-means[item], float64(r.TimesOf(r.Start[item]+int32(i)))
			if within += weight * times * offset * offset; r.Coder != nil {
				offset -= effects[i]
			}
			noise[item] += times * offset * offset
		}
	}
	// A mean square that is only rounding is 0.
	clean := func(meanSquare float64) float64 {
		if meanSquare < 1e-26 {
			return 0
		}
		return meanSquare
	}
	m := MeanSquares{N: s.N, K: s.K, Items: clean(s.K * gonum.Variance(means, s.weights)), Within: clean(within / (s.N * (s.K - 1))), Coders: NA, Error: NA}
	residual := floats.Dot(s.weights, noise)
	if r.Coder != nil {
		m.Coders, m.Error = clean(s.N*floats.Dot(effects, effects)/(s.K-1)), clean(residual/((s.N-1)*(s.K-1)))
	}
	grand, spread := gonum.PopMeanVariance(means, s.weights)
	for item, mean := range means {
		influence := (mean-grand)*(mean-grand)/spread - noise[item]*s.N/residual
		m.Excess += s.weights[item] * influence * influence / s.N / (2 + 2/(s.K-1))
	}
	return m
}

// ICC is one form for a single rating, with its interval and F test.
type ICC struct {
	Value, Lower, Upper float64
	F, First, Second    float64 // the statistic and its degrees of freedom
}

// against is the form that sets the items' mean square against one other.
func (m MeanSquares) against(noise, degrees, conf float64) ICC {
	of := func(items float64) float64 { return (items - noise) / (items + (m.K-1)*noise) }
	return ICC{
		Value: of(m.Items), Lower: of(m.Items / F(conf, m.N-1, degrees)), Upper: of(m.Items * F(conf, degrees, m.N-1)),
		F: m.Items / noise, First: m.N - 1, Second: degrees,
	}
}

// OneWay is ICC(1,1).
func (m MeanSquares) OneWay(conf float64) ICC { return m.against(m.Within, m.N*(m.K-1), conf) }

// Consistency is ICC(3,1).
func (m MeanSquares) Consistency(conf float64) ICC { return m.against(m.Error, (m.N-1)*(m.K-1), conf) }

// Agreement is ICC(2,1), whose interval has Satterthwaite's degrees of freedom.
func (m MeanSquares) Agreement(conf float64) ICC {
	of := func(items float64) float64 {
		return (items - m.Error) / (items + (m.K-1)*m.Error + m.K*(m.Coders-m.Error)/m.N)
	}
	icc := ICC{Value: of(m.Items), F: m.Items / m.Error, First: m.N - 1, Second: (m.N - 1) * (m.K - 1)}
	coders, residual := m.K*icc.Value*m.Coders, (m.N*(1+(m.K-1)*icc.Value)-m.K*icc.Value)*m.Error
	degrees := icc.Second * (coders + residual) * (coders + residual) / ((m.N-1)*coders*coders + residual*residual)
	if icc.Lower, icc.Upper = icc.Value, icc.Value; degrees > 0 {
		icc.Lower, icc.Upper = of(m.Items/F(conf, m.N-1, degrees)), of(m.Items*F(conf, degrees, m.N-1))
	}
	return icc
}

// Averaged is the form for the mean of k ratings (Spearman-Brown); NaN at and past the formula's pole.
func (i ICC) Averaged(k float64) ICC {
	for _, single := range []*float64{&i.Value, &i.Lower, &i.Upper} {
		below := 1 + (k-1)**single
		if *single = k * *single / below; below < 1e-12 {
			*single = NA
		}
	}
	return i
}

// KendallW is the coefficient of concordance with ties: the variance of the items' rank sums, as a
// share of what identical rankings would give. It needs the coders.
func (s *Scores) KendallW() float64 {
	coders := len(s.r.Coders)
	sums, squares := make([]float64, s.r.Len()), make([]float64, coders)
	var adding sync.Mutex // ranks are halves, whose sums are exact in any order
	s.job.Workers(coders, 20*len(s.values), func(job *work.Job) func(int) {
		keys, ranks := make([]uint64, len(sums)), make([]float64, len(sums))
		return func(coder int) {
			for item := range keys {
				keys[item] = uint64(s.r.Label[item*coders+coder])
			}
			order, below, squared := distinct.SortKeys(job, keys), -s.N/2, 0.0
			for from, to := 0, 0; from < len(keys); from = to {
				tied := 0.0
				for ; to < len(keys) && keys[to] == keys[from]; to++ {
					tied += s.weights[order[to]]
				}
				rank := below + tied/2
				for _, item := range order[from:to] {
					ranks[item] = rank
				}
				below, squared = below+tied, squared+tied*rank*rank
			}
			squares[coder] = squared
			adding.Lock()
			defer adding.Unlock()
			floats.Add(sums, ranks)
		}
	})
	return floats.Dot(s.weights, floats.MulTo(sums, sums, sums)) / (s.K * floats.Sum(squares))
}

// pair returns the scores of two coders.
func (s *Scores) pair() (x, y []float64) {
	x, y = make([]float64, s.r.Len()), make([]float64, s.r.Len())
	for item := range x {
		x[item], y[item] = s.values[2*item], s.values[2*item+1]
	}
	return x, y
}

// Differences describe the first of two coders' scores less the second's.
func (s *Scores) Differences() (mean, deviation, kurtosis float64) {
	x, y := s.pair()
	floats.Sub(x, y)
	mean, variance := gonum.MeanVariance(x, s.weights)
	return mean, math.Sqrt(max(0, variance)), gonum.MomentAbout(4, x, mean, s.weights) / (variance * variance)
}

// Concordance is Lin's (1989) coefficient for two coders, and the standard error of its Fisher
// transform as corrected in Lin (2000).
func (s *Scores) Concordance() (value, transformedSE float64) {
	x, y := s.pair()
	meanX, varianceX := gonum.PopMeanVariance(x, s.weights)
	meanY, varianceY := gonum.PopMeanVariance(y, s.weights)
	covariance, shift := gonum.Covariance(x, y, s.weights)*(s.N-1)/s.N, (meanX-meanY)*(meanX-meanY)
	spread, total := math.Sqrt(varianceX*varianceY), varianceX+varianceY+shift
	value = 2 * covariance / total
	accuracy, pearson, u2, rest := 2*spread/total, covariance/spread, shift/spread, 1-value*value
	variance := (1-pearson*pearson)*accuracy*accuracy/rest +
		value*value*accuracy*u2*(2*(1-value)-accuracy*u2/2)/(rest*rest)
	return value, math.Sqrt(variance / (s.N - 2))
}
