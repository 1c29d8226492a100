package distinct

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"hragree/engine/work"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func checkRanks(t rapid.TB, numbers []float64) {
	sorted, ranks := Rank(work.Background(), numbers)
	if want := slices.Compact(slices.Sorted(slices.Values(numbers))); !slices.Equal(sorted, want) || !slices.Equal(Pick(sorted, ranks[0]), numbers) {
		t.Fatalf("%d numbers are ranked wrongly", len(numbers))
	}
}

func TestRankSortsAsTheStandardLibraryDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkRanks(t, rapid.SliceOfN(rapid.Float64(), 0, 500).Draw(t, "numbers")) })
	random := rand.New(rand.NewPCG(1, 1))
	numbers := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1)}
	for range 100_000 {
		numbers = append(numbers, random.NormFloat64(), float64(random.IntN(100)))
	}
	checkRanks(t, numbers)
}

func TestSetNumbersAsAMapDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var set Set
		numbers := map[string]int32{}
		for _, text := range rapid.SliceOfN(rapid.StringMatching(`[ab]{0,7}|x{10,40}`), 0, 300).Draw(t, "texts") {
			want, seen := numbers[text]
			if !seen {
				want = int32(len(numbers))
				numbers[text] = want
			}
			if (set.Find(text) >= 0) != seen {
				t.Fatalf("%q is found wrongly", text)
			}
			if got, isNew := set.Add(text); got != want || isNew == seen || set.At(int(got)) != text {
				t.Fatalf("%q is number %d, want %d", text, got, want)
			}
		}
	})
}
