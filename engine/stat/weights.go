package stat

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// WeightNames lists the named weights: Gwet's (2014), then two for sets.
var WeightNames = []string{"identity", "linear", "quadratic", "ordinal", "radical", "ratio", "circular", "bipolar", "jaccard", "masi"}

// MostPairwise is the most categories for weights that take time in their square.
const MostPairwise = 20_000

// NamedMetric is 1 less the named weights, on a scale.
func NamedMetric(job *work.Job, name string, scale *labels.Scale, remarks *fault.Remarks) (Metric, error) {
	if name == "identity" {
		return Identity{}, nil
	}
	if !slices.Contains([]string{"linear", "quadratic", "ordinal", "ratio"}, name) && scale.Len() > MostPairwise {
		return nil, fault.New(fault.TooLarge, "`weights` is %q, which takes at most %d categories, and there are %d. Round or merge the labels.", name, MostPairwise, scale.Len())
	}
	if name == "jaccard" || name == "masi" {
		if !scale.Sets {
			if at := slices.IndexFunc(scale.Names, func(label string) bool { return strings.ContainsAny(label, "|,;+/ ") }); at >= 0 {
				return nil, fault.Setting("`weights` is %q, but %s is one label, not a set. Give the labels as lists, or split them with `sep` in hr_ratings().", name, fault.Quote(scale.Names[at]))
			}
			remarks.Note("No label is a set, so the %s weights are the identity.", name)
		}
		sets, err := scale.Members()
		return setMetric(sets, name == "masi"), err
	}
	at, err := positions(name, scale, remarks)
	if err != nil {
		return nil, err
	}
	if floats.Max(at) == floats.Min(at) {
		return pairwise(func(_, _ int32) float64 { return 0 }), nil
	}
	return orderedMetric(job, name, at), nil
}

// positions places numbers at their values, and other labels at their places in the declared order.
func positions(name string, scale *labels.Scale, remarks *fault.Remarks) ([]float64, error) {
	purpose := "`weights` = " + fault.Quote(name)
	// `categories` that neither rise nor fall are codes, in the order declared.
	if scale.RisesOrFalls() && name != "ordinal" {
		return scale.Numbers, scale.CheckNumbers(purpose, name == "ratio")
	}
	places := make([]float64, scale.Len())
	for code := range places {
		places[code] = float64(code + 1)
	}
	return places, scale.CheckOrder(purpose, remarks)
}

func orderedMetric(job *work.Job, name string, at []float64) Metric {
	low, high := floats.Min(at), floats.Max(at)
	span := high - low
	unit := slices.Clone(at) // from 0 to 1
	for code := range unit {
		unit[code] = (at[code] - low) / span
	}
	switch name {
	case "linear":
		return absolute(unit)
	case "quadratic":
		return squared(unit)
	case "ordinal": // the pairs among the places from one to the other: (d^2 + d) / 2
		return blend{{squared(unit), span / (span + 1)}, {absolute(unit), 1 / (span + 1)}}
	case "ratio":
		return blend{{ratio(at), 1 / ratio{low, high}.Between(0, 1)}}
	case "radical":
		return pairwise(func(a, b int32) float64 { return math.Sqrt(math.Abs(unit[a] - unit[b])) })
	case "bipolar":
		return pairwise(func(a, b int32) float64 {
			if unit[a] == unit[b] {
				return 0
			}
			return squared(unit).Between(a, b) / ((unit[a] + unit[b]) * (2 - unit[a] - unit[b]))
		})
	}
	// The circle closes one step after the highest position.
	sines, cosines := make([]float64, len(at)), make([]float64, len(at))
	for code := range at {
		sines[code], cosines[code] = math.Sincos(math.Pi * (at[code] - low) / (span + 1))
	}
	circular := func(a, b int32) float64 {
		sine := sines[a]*cosines[b] - cosines[a]*sines[b]
		return sine * sine
	}
	farthest := 0.0
	for a := range int32(len(at)) {
		job.Check()
		for b := range a {
			farthest = max(farthest, circular(a, b))
		}
	}
	return blend{{pairwise(circular), 1 / farthest}}
}

// blend is a weighted sum of metrics.
type blend []struct {
	Metric
	weight float64
}

func (b blend) Between(first, second int32) float64 {
	sum := 0.0
	for _, part := range b {
		sum += part.weight * part.Between(first, second)
	}
	return sum
}

func (b blend) Spread(job *work.Job, support []int32, mass, field []float64) {
	clear(field)
	partField := make([]float64, len(field))
	for _, part := range b {
		part.Spread(job, support, mass, partField)
		floats.AddScaled(field, part.weight, partField)
	}
}

// setMetric is the Jaccard distance or, with monotone, MASI (Passonneau 2006).
func setMetric(sets [][]int32, monotone bool) Metric {
	return pairwise(func(a, b int32) float64 {
		first, second, shared := sets[a], sets[b], 0
		for _, member := range first {
			if _, found := slices.BinarySearch(second, member); found {
				shared++
			}
		}
		similarity := float64(shared) / float64(max(1, len(first)+len(second)-shared))
		switch {
		case !monotone:
		case shared == min(len(first), len(second)):
			similarity *= 2.0 / 3
		default:
			similarity /= 3
		}
		return 1 - similarity
	})
}

// MatrixMetric is 1 less a matrix of weights, given column by column; rows and columns place each label in it.
func MatrixMetric(weights [][]float64, rows, columns []int32) Metric {
	return pairwise(func(a, b int32) float64 { return 1 - weights[columns[b]][rows[a]] })
}
