package resample

import (
	"math/bits"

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
		s.cells, sizes = append(s.cells, largeCell{items: block}), append(sizes, float64(len(block)))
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

func (s *largeStream) start(r *replicate, seed int64, number int) {
	r.seedReplicate(seed, number)
	r.left = s.n
}

// share draws how many of the draws that are left fall in the next cell.
func (r *replicate) share(cell *largeCell) float64 {
	drawn := cell.draw(&r.generator, r.left)
	r.left -= drawn
	return drawn
}

// picks are uniform positions in a block: seven in each word, and the rest one by one.
type picks struct {
	words  []uint64
	single []uint16
}

func (p *picks) draw(r *replicate, cell *largeCell, draws int) {
	size, words := uint64(len(cell.items)), 0
	if size == blockSize {
		words = draws / perWord
	}
	if cap(p.words) < words {
		p.words = make([]uint64, 2*words)
	}
	p.words, p.single = p.words[:words], p.single[:0]
	r.state = fillWords(p.words, r.state)
	for range draws - words*perWord {
		var word uint64
		r.state, word = splitMix(r.state)
		high, _ := bits.Mul64(word, size) // off uniform by under 2^-55
		p.single = append(p.single, uint16(high))
	}
}

//go:noinline
func fillWords(words []uint64, state uint64) uint64 {
	for i := range words {
		state, words[i] = splitMix(state)
	}
	return state
}

// counts draws one replicate's count for each pattern.
func (s *largeStream) counts(job *work.Job, r *replicate, p *picks, counts []float64) {
	clear(counts)
	for i := range s.cells {
		job.Tick(i<<5 | 0x1f)
		cell := &s.cells[i]
		drawn := r.share(cell)
		if cell.items == nil {
			counts[cell.pattern] = drawn
			continue
		}
		p.draw(r, cell, int(drawn))
		var hits [blockSize]int32
		for _, w := range p.words {
			hits[w&position]++
			hits[w>>9&position]++
			hits[w>>18&position]++
			hits[w>>27&position]++
			hits[w>>36&position]++
			hits[w>>45&position]++
			hits[w>>54&position]++
		}
		for _, at := range p.single {
			hits[at]++
		}
		for at, pattern := range cell.items {
			counts[pattern] += float64(hits[at&position])
		}
	}
}

// block is the terms of a block's items, by term.
type block [len(Sums{})][blockSize]float64

// addSums takes a batch of replicates through the chain together, so that a block's terms are
// fetched from memory once for them all.
func (s *largeStream) addSums(job *work.Job, batch []replicate, terms, sums []Sums) {
	var b block
	var p picks
	for i := range s.cells {
		job.Check()
		cell, even := &s.cells[i], true // the first term, an item's size, is mostly the same throughout
		for at, pattern := range cell.items {
			t := &terms[pattern]
			b[0][at], b[1][at], b[2][at], b[3][at] = t[0], t[1], t[2], t[3]
			even = even && t[0] == b[0][0]
		}
		for number := range batch {
			drawn := batch[number].share(cell)
			if cell.items == nil {
				sums[number].Add(drawn, &terms[cell.pattern])
				continue
			}
			p.draw(&batch[number], cell, int(drawn))
			part := Sums{b[0][0] * float64(perWord*len(p.words))}
			if part[1], part[2], part[3] = sumThree((*[3][blockSize]float64)(b[1:]), p.words); !even {
				part[0], _, _ = sumThree((*[3][blockSize]float64)(b[:3]), p.words)
			}
			for _, at := range p.single {
				part.Add(1, &Sums{b[0][at], b[1][at], b[2][at], b[3][at]})
			}
			sums[number].Add(1, &part)
		}
	}
}

// sumThree adds a word's seven items as a tree, so that no addition waits for the one before.
func sumThree(terms *[3][blockSize]float64, words []uint64) (first, second, third float64) {
	x, y, z := &terms[0], &terms[1], &terms[2]
	for _, w := range words {
		a, b, c, d, e, f, g := w&position, w>>9&position, w>>18&position, w>>27&position, w>>36&position, w>>45&position, w>>54&position
		first += (x[a] + x[b] + x[c] + x[d]) + (x[e] + x[f] + x[g])
		second += (y[a] + y[b] + y[c] + y[d]) + (y[e] + y[f] + y[g])
		third += (z[a] + z[b] + z[c] + z[d]) + (z[e] + z[f] + z[g])
	}
	return first, second, third
}
