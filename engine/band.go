package engine

import (
	"math"
	"slices"

	"hragree/engine/work"
)

// band names the bands that an interval reaches: Landis and Koch's (1977), or Krippendorff's (2004) for alpha.
func band(row Stat) string {
	if math.IsNaN(row.Lower) {
		return ""
	}
	word := func(value float64) string {
		if row.Statistic == alphaName {
			return []string{"unreliable", "tentative", "reliable"}[work.OneIf[int](value >= 0.667)+work.OneIf[int](value >= 0.8)]
		}
		above, _ := slices.BinarySearch([]float64{0.2, 0.4, 0.6, 0.8}, value)
		return []string{"poor", "slight", "fair", "moderate", "substantial", "almost perfect"}[above+work.OneIf[int](value >= 0)]
	}
	if low, high := word(row.Lower), word(row.Upper); low != high {
		return low + " to " + high
	}
	return word(row.Lower)
}
