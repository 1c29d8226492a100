// Package resample draws the bootstrap's multinomial resamples over counted patterns.
package resample

import (
	"math"
	"slices"

	"hragree/engine/ratings"
	"hragree/engine/work"
)

// SmallSample is the most items that are drawn as R's rmultinom draws them.
const SmallSample = ratings.OrderedItems

// Plan is a bootstrap's settings.
type Plan struct {
	B      int
	Seed   int64
	Shared *Shared // may be nil; only for samples from Items
}

// Cell is a non-empty cell of the small stream's multinomial.
type Cell struct {
	Pattern int32
	Count   int64
}

// Sample is what is resampled.
type Sample struct {
	Counts []int64 // of each pattern; above SmallSample items, in a canonical order
	// Up to SmallSample items, the cells in R's order, and whether empty ones follow the last.
	Cells     []Cell
	EmptyLast bool
}

// Items is the sample of single items in input order. It returns the patterns in the order of its counts.
func Items(job *work.Job, patterns ratings.Patterns) (Sample, *ratings.Ratings) {
	if patterns.Total() > SmallSample {
		sorted := patterns.Canonical(job)
		return Sample{Counts: sorted.Count}, sorted
	}
	sample := Sample{Counts: patterns.Count}
	for item, pattern := range patterns.Of {
		for range patterns.Source.CountOf(item) {
			sample.Cells = append(sample.Cells, Cell{Pattern: pattern, Count: 1})
		}
	}
	return sample, patterns.Ratings
}

// Statistic writes its values for one count per pattern. It may keep scratch memory between calls.
type Statistic func(counts, values []float64)

// Run returns B replicates of each of the width values. It calls newStatistic once per goroutine.
func (p Plan) Run(job *work.Job, sample Sample, width int, newStatistic func(*work.Job) Statistic) [][]float64 {
	replicates := make([][]float64, width)
	for i := range replicates {
		replicates[i] = make([]float64, p.B)
	}
	start := func(job *work.Job) func(number int, counts []float64) {
		statistic, values := newStatistic(job), make([]float64, width)
		return func(number int, counts []float64) {
			statistic(counts, values)
			for i, value := range values {
				replicates[i][number] = value
			}
		}
	}
	if sample.Cells != nil {
		next, run, counts := p.reader(job, sample.Cells, sample.EmptyLast), start(job), make([]float64, len(sample.Counts))
		for number := range p.B {
			clear(counts)
			for i, drawn := range next() {
				counts[sample.Cells[i].Pattern] += float64(drawn)
			}
			if run(number, counts); number%16 == 0 {
				job.Progress(number, p.B)
			}
		}
		return replicates
	}
	stream := newLargeStream(sample.Counts)
	size := min(32, max(1, 4096/len(sample.Counts)))
	job.Workers((p.B+size-1)/size, 50*p.B*len(sample.Counts), func(job *work.Job) func(int) {
		run, room, counts := start(job), make([]replicate, size), make([][]float64, size)
		for i := range counts {
			counts[i] = make([]float64, len(sample.Counts))
		}
		return func(part int) {
			batch := stream.start(room[:min(size, p.B-part*size)], p.Seed, part*size)
			stream.counts(job, batch, counts)
			for i := range batch {
				run(part*size+i, counts[i])
			}
			job.Progress(part*size, p.B)
		}
	})
	return replicates
}

// Sums are four count-weighted sums, or one pattern's terms in them.
type Sums [4]float64

// Add adds count times the terms.
func (s *Sums) Add(count float64, terms *Sums) {
	s[0] += count * terms[0]
	s[1] += count * terms[1]
	s[2] += count * terms[2]
	s[3] += count * terms[3]
}

// Total adds up every pattern's terms.
func Total(counts []float64, terms []Sums) Sums {
	var first, second, third, fourth float64 // an array would not stay in registers
	for pattern, count := range counts {
		t := &terms[pattern]
		first, second, third, fourth = first+count*t[0], second+count*t[1], third+count*t[2], fourth+count*t[3]
	}
	return Sums{first, second, third, fourth}
}

// RunSums is Run for a statistic of Sums. It makes the same draws, and never stores their counts.
func (p Plan) RunSums(job *work.Job, sample Sample, terms []Sums, statistic func(Sums) float64) []float64 {
	if sample.Cells != nil {
		return p.Run(job, sample, 1, func(*work.Job) Statistic {
			return func(counts, values []float64) { values[0] = statistic(Total(counts, terms)) }
		})[0]
	}
	const batchSize = 125
	stream, values := newLargeStream(sample.Counts), make([]float64, p.B)
	job.Each((p.B+batchSize-1)/batchSize, 100*p.B*len(stream.cells), func(job *work.Job, part int) {
		first := part * batchSize
		batch := stream.start(make([]replicate, min(batchSize, p.B-first)), p.Seed, first)
		sums := make([]Sums, len(batch))
		stream.addSums(job, batch, terms, sums)
		for b := range batch {
			values[first+b] = statistic(sums[b])
		}
		job.Progress(first, p.B)
	})
	return values
}

// Percentiles returns the limits of a percentile interval by quantile type 7 (Hyndman and Fan 1996),
// and the number of undefined replicates, which are left out. It reorders the replicates.
func Percentiles(replicates []float64, conf float64) (lower, upper float64, undefined int) {
	defined := slices.DeleteFunc(replicates, math.IsNaN)
	if len(defined) == 0 {
		return math.NaN(), math.NaN(), len(replicates)
	}
	slices.Sort(defined)
	quantile := func(probability float64) float64 {
		whole, part := math.Modf(probability * float64(len(defined)-1))
		below, above := defined[int(whole)], defined[min(int(whole)+1, len(defined)-1)]
		return below + part*(above-below)
	}
	return quantile((1 - conf) / 2), quantile(1 - (1-conf)/2), len(replicates) - len(defined)
}
