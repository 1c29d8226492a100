package distinct

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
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

// The sizes and lengths take the coder through each of its tables, and from one to the other.
func TestCoderNumbersAsAMapDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct{ cells, kinds, longest, calmFor int }{
		{0, 1, 1, 0}, {3, 2, 3, 0}, {300, 20, 30, 0}, {5000, 5000, 8, 0}, {60_000, 9000, 24, 0}, {60_000, 9000, 40, 0},
		{60_000, 9000, 200, 0}, {150_000, 1 << 30, 12, 0}, {200_000, 1 << 30, 26, 60_000},
	} {
		var buffer []byte
		spans := make([]Span, c.cells)
		for i := range spans {
			kind := random.IntN(c.kinds)
			if i < c.calmFor {
				kind %= 3000
			}
			text := strings.Repeat("\x00", kind%c.longest/2) + strconv.Itoa(kind) + strings.Repeat("\x00", kind%(c.longest+1)/2)
			spans[i] = Span{len(buffer), len(text) * min(1, random.IntN(10))}
			buffer = append(buffer, text...)
		}
		coder, got, numbers := NewCoder(c.cells), make([]int32, c.cells), map[string]int32{"": -1}
		for from := 0; from < c.cells; from += Batch {
			coder.Code(View(buffer), spans[from:min(c.cells, from+Batch)], got[from:])
		}
		for i, span := range spans {
			text := string(buffer[span.From:][:span.Size])
			if _, seen := numbers[text]; !seen {
				numbers[text] = int32(len(numbers) - 1)
			}
			if got[i] != numbers[text] || text != "" && coder.Texts().At(int(got[i])) != text {
				t.Fatalf("%v: cell %d, %q, is number %d, want %d", c, i, text, got[i], numbers[text])
			}
		}
	}
}
