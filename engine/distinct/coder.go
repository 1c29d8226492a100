package distinct

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// Coder is a Set for the cells of one buffer. Most labels are short and often repeated, so it
// remembers them by their bytes, read as two words, and seldom has to hash one.
type Coder struct {
	Set
	buffer []byte
	recent []shortText
	shift  int
}

type shortText struct {
	low, high    uint64
	size, number int32 // size + 1, so that the zero value matches nothing
}

const shortSize = 16

var shortMasks = func() (masks [shortSize + 1][2]uint64) {
	for size := range masks {
		masks[size] = [2]uint64{1<<(8*size) - 1, 1<<(8*max(0, size-8)) - 1}
	}
	return masks
}()

// NewCoder prepares for about that many cells of a buffer.
func NewCoder(buffer string, cells int) *Coder {
	size := min(11, max(1, bits.Len(uint(cells))-2))
	return &Coder{buffer: unsafe.Slice(unsafe.StringData(buffer), len(buffer)), recent: make([]shortText, 1<<size), shift: 64 - size}
}

// Code is Add for the text between two positions.
func (c *Coder) Code(from, to int) (number int32, isNew bool) {
	size := to - from
	if uint(size) > shortSize || from+shortSize > len(c.buffer) {
		return c.Add(View(c.buffer[from:to]))
	}
	words := (*[shortSize]byte)(c.buffer[from:])
	low, high := binary.LittleEndian.Uint64(words[:])&shortMasks[size][0], binary.LittleEndian.Uint64(words[8:])&shortMasks[size][1]
	slot := &c.recent[(low*0x9e3779b97f4a7c15+high*0xc2b2ae3d27d4eb4f)>>(c.shift&63)]
	if slot.low == low && slot.high == high && int(slot.size) == size+1 {
		return slot.number, false
	}
	number, isNew = c.Add(View(c.buffer[from:to]))
	*slot = shortText{low, high, int32(size + 1), number}
	return number, isNew
}
