package resample

import (
	"encoding/binary"
	"math/bits"

	"hragree/engine/work"
)

const (
	// A block's items are told apart by one byte, so one random word draws eight of them.
	blockSize = 256
	// From this count up, a pattern's own binomial is cheaper than drawing its items one by one.
	heavyCount = 48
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

// pick fills picks with that many uniform positions in a block.
func (r *replicate) pick(cell *largeCell, draws int, picks []byte) []byte {
	if cap(picks) < draws+8 {
		picks = make([]byte, 2*draws+8)
	}
	picks = picks[:draws+8]
	if size := uint64(len(cell.items)); size < blockSize {
		for i := range draws {
			high, _ := bits.Mul64(r.words.Uint64(), size) // off uniform by under 2^-56
			picks[i] = byte(high)
		}
		return picks[:draws]
	}
	words := r.words
	for at := 0; at < draws; at += 8 {
		binary.LittleEndian.PutUint64(picks[at:], words.Uint64())
	}
	r.words = words
	return picks[:draws]
}

// counts draws one replicate's count for each pattern.
func (s *largeStream) counts(r *replicate, counts []float64, picks []byte) []byte {
	clear(counts)
	for i := range s.cells {
		cell := &s.cells[i]
		drawn := r.share(cell)
		if cell.items == nil {
			counts[cell.pattern] = drawn
			continue
		}
		picks = r.pick(cell, int(drawn), picks)
		for _, position := range picks {
			counts[cell.items[position]]++
		}
	}
	return picks
}

// addSums takes a batch of replicates through the chain together, so that a block's terms are
// fetched from memory once for them all.
func (s *largeStream) addSums(job *work.Job, batch []replicate, terms, sums []Sums) {
	var block [blockSize]Sums
	var picks []byte
	for i := range s.cells {
		cell := &s.cells[i]
		job.Check()
		for position, pattern := range cell.items {
			block[position] = terms[pattern]
		}
		for b := range batch {
			drawn := batch[b].share(cell)
			if cell.items == nil {
				sums[b].Add(drawn, &terms[cell.pattern])
				continue
			}
			picks = batch[b].pick(cell, int(drawn), picks)
			part := sumPicked(&block, picks)
			sums[b].Add(1, &part)
		}
	}
}

// sumPicked adds four rows at a time, so that no addition waits for the one before.
func sumPicked(block *[blockSize]Sums, picks []byte) Sums {
	var s0, s1, s2, s3 float64
	for ; len(picks) >= 4; picks = picks[4:] {
		a, b, c, d := &block[picks[0]], &block[picks[1]], &block[picks[2]], &block[picks[3]]
		s0 += (a[0] + b[0]) + (c[0] + d[0])
		s1 += (a[1] + b[1]) + (c[1] + d[1])
		s2 += (a[2] + b[2]) + (c[2] + d[2])
		s3 += (a[3] + b[3]) + (c[3] + d[3])
	}
	sums := Sums{s0, s1, s2, s3}
	for _, position := range picks {
		sums.Add(1, &block[position])
	}
	return sums
}
