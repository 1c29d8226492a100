package main

import (
	"math"
	"math/rand/v2"
	"strconv"

	"hragree/engine"
	"hragree/engine/data"
)

// condition is a population of ratings.
type condition struct {
	prevalence float64 // of the positive label; on five points, below 0.5, of all but the lowest
	agreement  float64 // the true kappa, alpha and ICC
}

// sampler draws one study's ratings.
type sampler struct {
	*rand.Rand
	condition
	items int
}

func (s sampler) binary() float64 {
	if s.Float64() < s.prevalence {
		return 1
	}
	return 0
}

func (s sampler) fivePoint() float64 {
	if s.prevalence == 0.5 {
		return float64(1 + s.IntN(5))
	}
	return 1 + s.binary()*float64(1+s.IntN(4))
}

func (s sampler) column(value func(item int) float64) []float64 {
	values := make([]float64, s.items)
	for item := range values {
		values[item] = value(item)
	}
	return values
}

// copyOf copies the truth with some probability, and otherwise draws afresh. Against the truth, its
// kappa and its alpha at any level are that probability; between two copies, the product of theirs.
func (s sampler) copyOf(truth []float64, fidelity float64, draw func() float64) []float64 {
	return s.column(func(item int) float64 {
		if s.Float64() < fidelity {
			return truth[item]
		}
		return draw()
	})
}

func (s sampler) coders(count int, draw func() float64) [][]float64 {
	truth, columns := s.column(func(int) float64 { return draw() }), make([][]float64, count)
	for coder := range columns {
		columns[coder] = s.copyOf(truth, math.Sqrt(s.agreement), draw)
	}
	return columns
}

// measurements are a true score plus normal error. The score is normal too, or marks the rare items.
func (s sampler) measurements(count int) [][]float64 {
	truth, columns := s.column(func(int) float64 { return s.NormFloat64() }), make([][]float64, count)
	if s.prevalence != 0.5 {
		truth = s.column(func(int) float64 { return s.binary() / math.Sqrt(s.prevalence*(1-s.prevalence)) })
	}
	for coder := range columns {
		columns[coder] = s.column(func(item int) float64 {
			return math.Sqrt(s.agreement)*truth[item] + math.Sqrt(1-s.agreement)*s.NormFloat64()
		})
	}
	return columns
}

func input(columns [][]float64) engine.Input {
	var table data.Table
	for coder, column := range columns {
		table.Names, table.Columns = append(table.Names, strconv.Itoa(coder)), append(table.Columns, data.NumberColumn(column))
	}
	return engine.Input{Spec: &engine.RatingsRequest{Data: table, Layout: "wide", Coder: table.Names}}
}

// binaryTruths are the population values of two raters on two labels, by the names of their rows.
func binaryTruths(prevalence, kappa float64) map[string]float64 {
	byChance := 2 * prevalence * (1 - prevalence)
	agreement := 1 - (1-kappa)*byChance
	ac1, positive, negative := (agreement-byChance)/(1-byChance), kappa+(1-kappa)*prevalence, 1-(1-kappa)*prevalence
	return map[string]float64{
		"observed agreement": agreement, "mean item agreement": agreement, "PABAK": 2*agreement - 1, "Brennan-Prediger": 2*agreement - 1,
		"AC1": ac1, "Gwet's AC": ac1, "sensitivity": positive, "PPV": positive, "F1": positive, "specificity": negative, "NPV": negative,
	}
}

// quadraticTruths are those of the five-point scale under quadratic weights.
func quadraticTruths(c condition) map[string]float64 {
	shares := []float64{0.2, 0.2, 0.2, 0.2, 0.2}
	if rare := c.prevalence / 4; c.prevalence != 0.5 {
		shares = []float64{1 - c.prevalence, rare, rare, rare, rare}
	}
	var observed, spread float64
	for a, p := range shares {
		spread += p * (1 - p)
		for b, q := range shares {
			observed += (1 - c.agreement) * p * q * float64((a-b)*(a-b)) / 16
		}
	}
	const uniform = 0.25 // the mean distance of two of the five points
	return map[string]float64{
		"mean item agreement": 1 - observed, "Brennan-Prediger": 1 - observed/uniform, "Gwet's AC": 1 - observed/(1-(1-uniform)*5/4*spread),
	}
}
