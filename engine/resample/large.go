package resample

import (
	"math/bits"
	"slices"

	"hragree/engine/work"
)

const (
	// Nine bits tell a block's items apart, so one random word draws seven of them.
	blockBits = 9
	blockSize = 1 << blockBits
	perWord   = 64 / blockBits
	position  = blockSize - 1
	// From this count up, a pattern's own binomial is cheaper than drawing its items one by one.
	heavyCount = 32
)

// largeStream splits the n draws among cells by a chain of binomials. A cell is a heavy pattern, or
// a block of the other patterns' items, within which the draws are uniform.
type largeStream struct {
	n     float64
	cells []largeCell
}

type largeCell struct {
	chance
	pattern int32   // of a heavy cell
	items   []int32 // the pattern of each item of a block
	inARow  bool    // those are consecutive patterns of one item each
}

func newLargeStream(counts []int64) *largeStream {
	s := &largeStream{}
	var sizes []float64
	items := make([]int32, 0, len(counts))
	for pattern, count := range counts {
		s.n += float64(count)
		if count >= heavyCount {
			s.cells, sizes = append(s.cells, largeCell{pattern: int32(pattern)}), append(sizes, float64(count))
			continue
		}
		for range count {
			items = append(items, int32(pattern))
		}
	}
	for from := 0; from < len(items); from += blockSize {
		block := items[from:min(len(items), from+blockSize)]
		span := counts[block[0] : block[len(block)-1]+1]
		inARow := len(span) == len(block) && !slices.ContainsFunc(span, func(count int64) bool { return count != 1 })
		s.cells, sizes = append(s.cells, largeCell{items: block, inARow: inARow}), append(sizes, float64(len(block)))
	}
	left := s.n
	for i, size := range sizes {
		// From the smaller side, which 1 - size/left would round away at 1e10 items.
		s.cells[i].chance = newChance(min(size, left-size) / left)
		s.cells[i].mirrored = size > left-size
		left -= size
	}
	return s
}

// replicate is one resample on its way along the chain.
type replicate struct {
	generator
	left float64
}

// start begins a batch with the replicates from the first on.
func (s *largeStream) start(batch []replicate, seed int64, first int) []replicate {
	for i := range batch {
		batch[i].seedReplicate(seed, first+i)
		batch[i].left = s.n
	}
	return batch
}

// share draws how many of the draws that are left fall in the next cell.
func (r *replicate) share(cell *largeCell) float64 {
	drawn := cell.draw(&r.generator, r.left)
	r.left -= drawn
	return drawn
}

// picks splits a block's draws into random words that pick seven items each, and the rest.
func picks(cell *largeCell, draws int) (words, rest int) {
	if len(cell.items) == blockSize {
		words = draws / perWord
	}
	return words, draws - words*perWord
}

// pick is a uniform position in a block, off by under 2^-55.
func (r *replicate) pick(cell *largeCell) uint64 {
	var word uint64
	r.state, word = splitMix(r.state)
	high, _ := bits.Mul64(word, uint64(len(cell.items)))
	return high & position
}

// counts draws each replicate's count for every pattern that has items. The replicates go along the
// chain together, so that one's draw need not wait for its last.
func (s *largeStream) counts(job *work.Job, batch []replicate, counts [][]float64) {
	last := int32(-1) // a pattern's items stand together, even across blocks
	for i := range s.cells {
		job.Tick(i<<5 | 0x1f)
		cell := &s.cells[i]
		for number := range batch {
			r := &batch[number]
			drawn := r.share(cell)
			if cell.items == nil {
				counts[number][cell.pattern] = drawn
				continue
			}
			var hits [blockSize]int32
			words, rest := picks(cell, int(drawn))
			r.state = countHits(&hits, words, r.state)
			for range rest {
				hits[r.pick(cell)]++
			}
			if cell.inARow {
				for at, row := 0, counts[number][cell.items[0]:][:len(cell.items)]; at < len(row); at++ {
					row[at] = float64(hits[at&position])
				}
				continue
			}
			if cell.items[0] == last {
				hits[0] += int32(counts[number][last])
			}
			setCounts(counts[number], cell.items, &hits)
		}
		if cell.items != nil {
			last = cell.items[len(cell.items)-1]
		}
	}
}

func setCounts(counts []float64, items []int32, hits *[blockSize]int32) {
	previous, sum := int32(-1), int32(0)
	for at, pattern := range items {
		sum = sum&int32(work.NonZero(uint64(pattern^previous))-1) + hits[at&position]
		counts[pattern], previous = float64(sum), pattern
	}
}

func countHits(hits *[blockSize]int32, words int, state uint64) uint64 {
	for range words {
		var w uint64
		state, w = splitMix(state)
		hits[w&position]++
		hits[w>>9&position]++
		hits[w>>18&position]++
		hits[w>>27&position]++
		hits[w>>36&position]++
		hits[w>>45&position]++
		hits[w>>54&position]++
	}
	return state
}

// addSums takes a batch of replicates through the chain together, so that a block's terms are
// fetched from memory once for them all.
func (s *largeStream) addSums(job *work.Job, batch []replicate, terms, sums []Sums) {
	var block, sizes [blockSize]Sums
	for i := range s.cells {
		job.Check()
		cell, even := &s.cells[i], true // the first term, an item's size, is mostly the same throughout
		for at, pattern := range cell.items {
			block[at], sizes[at][1] = terms[pattern], terms[pattern][0]
			even = even && block[at][0] == block[0][0]
		}
		for number := range batch {
			r, sum := &batch[number], &sums[number]
			drawn := r.share(cell)
			if cell.items == nil {
				sum.Add(drawn, &terms[cell.pattern])
				continue
			}
			words, rest := picks(cell, int(drawn))
			var first, second, third, fourth float64
			if first = block[0][0] * float64(perWord*words); !even {
				_, first, _, _ = sumThree(&sizes, words, r.state)
			}
			r.state, second, third, fourth = sumThree(&block, words, r.state)
			for range rest {
				t := &block[r.pick(cell)]
				first, second, third, fourth = first+t[0], second+t[1], third+t[2], fourth+t[3]
			}
			sum[0], sum[1], sum[2], sum[3] = sum[0]+first, sum[1]+second, sum[2]+third, sum[3]+fourth
		}
	}
}

// sumThree adds all terms but the first. It adds a word's seven items as a tree, so that no addition waits for the one before.
func sumThree(t *[blockSize]Sums, words int, state uint64) (next uint64, second, third, fourth float64) {
	for range words {
		var w uint64
		state, w = splitMix(state)
		a, b, c, d, e, f, g := &t[w&position], &t[w>>9&position], &t[w>>18&position], &t[w>>27&position], &t[w>>36&position], &t[w>>45&position], &t[w>>54&position]
		second += (a[1] + b[1] + c[1] + d[1]) + (e[1] + f[1] + g[1])
		third += (a[2] + b[2] + c[2] + d[2]) + (e[2] + f[2] + g[2])
		fourth += (a[3] + b[3] + c[3] + d[3]) + (e[3] + f[3] + g[3])
	}
	return state, second, third, fourth
}
