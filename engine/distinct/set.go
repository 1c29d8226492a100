package distinct

import (
	"math/rand/v2"

	"github.com/zeebo/xxh3"

	"hragree/engine/work"
)

// hashSeed keeps crafted input from colliding. Numbers go by first appearance, so no result depends on it.
var hashSeed = rand.Uint64()

func hashOf(text string) uint64 { return xxh3.HashStringSeed(text, hashSeed) >> 32 }

// Set numbers distinct strings from 0, in order of first appearance. The zero value is ready.
type Set struct {
	Texts
	slots  []uint64 // hash in the high half, number + 1 in the low half
	filled int
}

// Batch is how many texts AddAll and FindAll take at once.
const Batch = 256

// SetOf indexes texts that are all different.
func SetOf(job *work.Job, texts Texts) *Set { return indexed(job, texts, texts.Len()) }

func indexed(job *work.Job, texts Texts, room int) *Set {
	s := &Set{Texts: texts, filled: texts.Len()}
	s.Reserve(room)
	var slots [Batch]uint64
	for from := 0; from < texts.Len(); from += Batch {
		job.Check()
		batch := slots[:min(Batch, texts.Len()-from)]
		for i := range batch {
			batch[i] = hashOf(texts.At(from+i))<<32 | uint64(from+i+1)
		}
		place(s.slots, batch)
	}
	return s
}

// Add returns the number of text, and whether it is new.
func (s *Set) Add(text string) (number int32, isNew bool) {
	s.makeRoom(1)
	known := s.Len()
	return s.add(text, hashOf(text)), s.Len() > known
}

// Find returns the number of text, or -1.
func (s *Set) Find(text string) int32 {
	if s.Len() == 0 {
		return -1
	}
	return int32(*s.slotOf(text, hashOf(text))) - 1
}

// AddAll is Add for up to Batch texts.
func (s *Set) AddAll(texts []string, numbers []int32) {
	s.makeRoom(len(texts))
	var hashes [Batch]uint64
	var rest [Batch]uint8
	for _, i := range s.findMost(texts, numbers, &hashes, &rest) {
		numbers[i] = s.add(texts[i], hashes[i])
	}
}

// FindAll is Find for up to Batch texts, in a set from SetOf.
func (s *Set) FindAll(texts []string, numbers []int32) {
	var hashes [Batch]uint64
	var rest [Batch]uint8
	for _, i := range s.findMost(texts, numbers, &hashes, &rest) {
		numbers[i] = int32(*s.slotOf(texts[i], hashes[i])) - 1
	}
}

// findMost numbers the texts that lie in or beside their own slot, and lists the rest in order. Each of its
// loops does one step for all the texts with no branch to mispredict, so that their cache misses overlap.
func (s *Set) findMost(texts []string, numbers []int32, hashes *[Batch]uint64, rest *[Batch]uint8) []uint8 {
	numbers = numbers[:len(texts)]
	for i, text := range texts {
		hashes[i] = hashOf(text)
	}
	guess(s.slots, hashes[:len(texts)], numbers)
	guessed := listBySign(numbers, 0, rest)
	if len(s.Bytes) > inCache {
		s.fetch(numbers, guessed)
	}
	for _, i := range guessed {
		if s.At(int(numbers[i])) != texts[i] {
			numbers[i] = -1
		}
	}
	return listBySign(numbers, 1, rest)
}

const inCache = 1 << 17

// fetch brings texts into the cache, many at once, where comparing them would wait for each in turn.
//
//go:noinline
func (s *Set) fetch(numbers []int32, listed []uint8) (sum byte) {
	ends, bytes := s.Ends, s.Bytes
	for _, i := range listed {
		sum += bytes[max(1, ends[numbers[i]])-1]
	}
	return sum
}

// guess gives the number that has the same hash, or -1.
//
//go:noinline
func guess(slots, hashes []uint64, numbers []int32) {
	mask := uint64(len(slots) - 1)
	for i, hash := range hashes[:len(numbers)] {
		own, next := slots[hash&mask], slots[(hash+1)&mask]
		own, next = own&uint64(int64(own>>32^hash-1)>>63), next&uint64(int64(next>>32^hash-1)>>63)
		numbers[i] = max(int32(own), int32(next)) - 1
	}
}

// listBySign lists the numbers whose sign bit is the given one.
//
//go:noinline
func listBySign(numbers []int32, sign uint32, list *[Batch]uint8) []uint8 {
	size := uint32(0)
	for i, number := range numbers {
		list[size%Batch] = uint8(i)
		size += uint32(number)>>31 ^ sign ^ 1
	}
	return list[:size]
}

func (s *Set) add(text string, hash uint64) int32 {
	slot := s.slotOf(text, hash)
	if *slot == 0 {
		s.Append(text)
		s.filled++
		*slot = hash<<32 | uint64(s.Len())
	}
	return int32(*slot) - 1
}

func (s *Set) slotOf(text string, hash uint64) *uint64 {
	mask := uint64(len(s.slots) - 1)
	for at := hash & mask; ; at = (at + 1) & mask {
		if slot := s.slots[at]; slot == 0 || slot>>32 == hash && s.At(int(int32(slot))-1) == text {
			return &s.slots[at]
		}
	}
}

func (s *Set) makeRoom(more int) {
	if 2*(s.filled+more) > len(s.slots) {
		s.Reserve(2*s.filled + more)
	}
}

// Reserve makes room for count strings in all.
func (s *Set) Reserve(count int) {
	size := 32
	for size < 2*count {
		size *= 2
	}
	if size <= len(s.slots) {
		return
	}
	s.reserve(count)
	old, used := s.slots, 0
	for _, slot := range old {
		old[used] = slot
		used += work.NonZero(slot)
	}
	s.slots = work.Table[uint64](size)
	place(s.slots, old[:used])
}

func place(slots, entries []uint64) {
	mask := uint64(len(slots) - 1)
	for _, entry := range entries {
		at := entry >> 32 & mask
		for slots[at] != 0 {
			at = (at + 1) & mask
		}
		slots[at] = entry
	}
}
