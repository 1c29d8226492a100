package engine_test

import (
	"context"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/stat"
)

var (
	ctx    = context.Background()
	levels = []stat.Level{stat.Nominal, stat.Ordinal, stat.Interval, stat.Ratio}
)

// matrix is ratings by item, then coder; NaN is a gap.
type matrix [][]float64

func (m matrix) column(coder int) data.Column {
	numbers := make([]float64, len(m))
	for item := range m {
		numbers[item] = m[item][coder]
	}
	return data.NumberColumn(numbers)
}

func (m matrix) table() data.Table {
	var table data.Table
	for coder := range m[0] {
		table.Names, table.Columns = append(table.Names, "c"+strconv.Itoa(coder)), append(table.Columns, m.column(coder))
	}
	return table
}

// input lists the coders, so that a random column is never taken for an id.
func (m matrix) input() engine.Input {
	table := m.table()
	return engine.Input{Spec: &engine.RatingsRequest{Data: table, Coder: table.Names}}
}

// synthetic makes coders who copy a true label with some probability, and otherwise draw their own.
func synthetic(random *rand.Rand, items, coders int, accuracy, gaps float64, draw func() float64) matrix {
	m := make(matrix, items)
	for item := range m {
		truth := draw()
		for range coders {
			label := truth
			if random.Float64() > accuracy {
				label = draw()
			}
			if item >= 30 && random.Float64() < gaps {
				label = math.NaN()
			}
			m[item] = append(m[item], label)
		}
	}
	return m
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 7)) }

func among(random *rand.Rand, values ...float64) func() float64 {
	return func() float64 { return values[random.IntN(len(values))] }
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func agreement(input engine.Input, level stat.Level, resamples int) *engine.AgreementResult {
	request := engine.DefaultAgreement()
	request.Coders, request.Level, request.B = input, level, resamples
	return must(engine.Agreement(ctx, request))
}

func coefficients(input engine.Input, weights string) []engine.Coefficient {
	request := engine.DefaultCoefficients()
	request.Ratings, request.Weights.Name = input, weights
	return must(engine.Coefficients(ctx, request)).Stats
}

// The rows of hr_coefficients.
const (
	agreementRow = iota
	congerRow
	fleissRow
	brennanRow
	gwetRow
	alphaRow
	lightRow
)

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) && (!math.IsNaN(got) || !math.IsNaN(want)) {
		t.Errorf("%s is %.15g, want %.15g", what, got, want)
	}
}

func square(x float64) float64 { return x * x }
