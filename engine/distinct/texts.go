// Package distinct finds, numbers and sorts the distinct values among many.
package distinct

import (
	"math/rand/v2"
	"unsafe"

	"github.com/zeebo/xxh3"

	"hragree/engine/work"
)

// Texts is a list of strings packed into one allocation, which the garbage collector need not scan.
type Texts struct {
	Bytes []byte
	Ends  []int64 // where each text ends
}

// Pack copies strings into a list.
func Pack(texts ...string) Texts {
	packed := Texts{Ends: make([]int64, 0, len(texts))}
	for _, text := range texts {
		packed.Append(text)
	}
	return packed
}

// Len is the number of texts.
func (t *Texts) Len() int { return len(t.Ends) }

// At returns a text without copying it.
func (t *Texts) At(i int) string {
	start := int64(0)
	if i > 0 {
		start = t.Ends[i-1]
	}
	return View(t.Bytes[start:t.Ends[i]])
}

// Append adds a copy of text.
func (t *Texts) Append(text string) {
	t.Write(text)
	t.End()
}

// Write adds to a text that is not closed yet.
func (t *Texts) Write(part string) { t.Bytes = append(roomFor(t.Bytes, len(part)), part...) }

// End closes a text.
func (t *Texts) End() { t.Ends = append(roomFor(t.Ends, 1), int64(len(t.Bytes))) }

// Extend adds copies of all the other texts.
func (t *Texts) Extend(other Texts) {
	base := int64(len(t.Bytes))
	t.Bytes = append(roomFor(t.Bytes, len(other.Bytes)), other.Bytes...)
	t.Ends = roomFor(t.Ends, other.Len())
	for _, end := range other.Ends {
		t.Ends = append(t.Ends, base+end)
	}
}

// Strings unpacks the list.
func (t *Texts) Strings() []string {
	texts := make([]string, t.Len())
	for i := range texts {
		texts[i] = t.At(i)
	}
	return texts
}

// roomFor grows by doubling; append's quarter steps copy a large slice five times over.
func roomFor[T any](values []T, more int) []T {
	if len(values)+more <= cap(values) {
		return values
	}
	return append(make([]T, 0, max(2*cap(values), len(values)+more, 16)), values...)
}

// View reads plain memory as a string, for as long as it stays unchanged.
func View[T byte | int32 | uint64](values []T) string {
	if len(values) == 0 {
		return ""
	}
	return unsafe.String((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

// hashSeed keeps crafted input from colliding. Numbers go by first appearance, so no result depends on it.
var hashSeed = rand.Uint64()

// Set numbers distinct strings from 0, in order of first appearance. The zero value is ready.
type Set struct {
	Texts
	slots []uint64 // hash in the high half, number + 1 in the low half
}

// SetOf indexes texts that are all different.
func SetOf(job *work.Job, texts Texts) *Set {
	s := &Set{Texts: texts}
	s.Reserve(texts.Len())
	for number := range texts.Len() {
		job.Tick(number)
		slot, hash := s.slotOf(texts.At(number))
		*slot = hash<<32 | uint64(number+1)
	}
	return s
}

// Add returns the number of text, and whether it is new.
func (s *Set) Add(text string) (number int32, isNew bool) {
	if 2*s.Len() >= len(s.slots) {
		s.Reserve(max(16, 4*s.Len()))
	}
	slot, hash := s.slotOf(text)
	if *slot != 0 {
		return int32(*slot) - 1, false
	}
	s.Append(text)
	*slot = hash<<32 | uint64(s.Len())
	return int32(s.Len() - 1), true
}

// Find returns the number of text, or -1.
func (s *Set) Find(text string) int32 {
	if s.Len() == 0 {
		return -1
	}
	slot, _ := s.slotOf(text)
	return int32(*slot) - 1
}

func (s *Set) slotOf(text string) (*uint64, uint64) {
	hash, mask := xxh3.HashStringSeed(text, hashSeed)>>32, uint64(len(s.slots)-1)
	for at := hash & mask; ; at = (at + 1) & mask {
		if slot := s.slots[at]; slot == 0 || slot>>32 == hash && s.At(int(int32(slot))-1) == text {
			return &s.slots[at], hash
		}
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
	slots, mask := make([]uint64, size), uint64(size-1)
	for _, slot := range s.slots {
		if slot != 0 {
			at := slot >> 32 & mask
			for slots[at] != 0 {
				at = (at + 1) & mask
			}
			slots[at] = slot
		}
	}
	s.slots = slots
}
