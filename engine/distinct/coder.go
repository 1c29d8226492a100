package distinct

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"unsafe"

	"hragree/engine/work"
)

// Coder numbers the cells of a column as a Set would. Most labels are short and repeated, so it keeps
// those whole in a table of their own, where one cache line tells a cell's number.
type Coder struct {
	all    Set         // holds every text, but has slots only for those that short lacks
	short  []shortText // nil once the texts have proved too many
	filled int
	batch  []shortText

	cells, sampled int
	foreseen       bool
}

// Span is where a cell lies in a buffer.
type Span struct{ From, Size int }

// shortText is a text's bytes as words, with zeros after them.
type shortText struct {
	a, b, c uint64
	tag     uint32 // bits of the hash, then a 1, then the size in five bits; 0 in a free slot
	number  int32  // number + 1; 0 for the empty text
}

const (
	shortSize  = 24
	firstShort = 1 << 9
	shortBits  = 17
	mostShort  = 5 << (shortBits - 3) // a table is at most five eighths full
)

var (
	shortMasks = func() (masks [32][4]uint64) {
		for size := range shortSize + 1 {
			masks[size] = [4]uint64{1<<(8*size) - 1, 1<<(8*max(0, size-8)) - 1, 1<<(8*max(0, size-16)) - 1}
		}
		return masks
	}()
	shortSeeds = [2]uint64{rand.Uint64(), rand.Uint64()}
)

// NewCoder prepares for columns of that many cells.
func NewCoder(cells int) *Coder {
	c := &Coder{short: make([]shortText, min(firstShort, 1<<max(3, bits.Len(uint(cells))-1))), filled: 1, cells: cells}
	var empty [1]shortText
	load(empty[:], "", []Span{{}})
	*slotOf(c.short, &empty[0]) = empty[0]
	return c
}

// Texts are the distinct cells so far.
func (c *Coder) Texts() *Texts { return &c.all.Texts }

// Code numbers up to Batch cells, which must lie within the buffer. An empty one gets -1.
func (c *Coder) Code(buffer string, cells []Span, numbers []int32) {
	var listed [Batch]uint8
	if c.short == nil {
		c.codeRest(buffer, cells, numbers, listFilled(cells, numbers, &listed))
		return
	}
	c.batch = slices.Grow(c.batch[:0], len(cells))[:len(cells)]
	load(c.batch, buffer, cells)
	choose(c.short, c.batch)
	if rest := confirm(c.short, c.batch, numbers, &listed); len(rest) > 0 {
		long := c.codeRest(buffer, cells, numbers, rest)
		c.foresee(numbers[:len(cells)], 4*long > 3*Batch)
	}
}

func listFilled(cells []Span, numbers []int32, list *[Batch]uint8) []uint8 {
	count := 0
	for i, cell := range cells {
		numbers[i], list[uint8(count)] = -1, uint8(i)
		count += work.NonZero(uint64(cell.Size))
	}
	return list[:count]
}

// codeRest looks up the cells for the set together, but numbers the new ones in their order among all.
// It returns how many they were.
func (c *Coder) codeRest(buffer string, cells []Span, numbers []int32, rest []uint8) int {
	var others [Batch]string
	var found [Batch]int32
	var hashes [Batch]uint64
	count := 0
	for _, i := range rest {
		cell := cells[i]
		if numbers[i] = -1; cell.Size > shortSize || c.short == nil {
			others[uint8(count)], numbers[i] = buffer[cell.From:cell.From+cell.Size], int32(count)
			count++
		}
	}
	if count > 0 {
		c.all.makeRoom(count)
		c.all.findMost(others[:count], found[:count], &hashes, new([Batch]uint8))
	}
	for _, i := range rest {
		switch at := numbers[i]; {
		case at < 0:
			numbers[i] = c.addShort(buffer[cells[i].From:cells[i].From+cells[i].Size], &c.batch[i])
		case found[uint8(at)] >= 0:
			numbers[i] = found[uint8(at)]
		default:
			numbers[i] = c.all.add(others[uint8(at)], hashes[uint8(at)])
		}
	}
	return count
}

// place is the first of two slots that share a cache line.
func (t *shortText) place() int { return int(t.tag>>(32-shortBits)) &^ 1 }

func (t *shortText) difference(other *shortText) uint64 {
	return (t.a ^ other.a) | (t.b ^ other.b) | (t.c ^ other.c) | uint64(t.tag^other.tag)
}

// The loops of a batch each do one step with no branch to mispredict, so that their cache misses overlap.

// load describes the cells; a long one equals no short text. It mixes the words by folded
// multiplication, as wyhash does.
func load(texts []shortText, buffer string, cells []Span) {
	start, end := unsafe.Pointer(unsafe.StringData(buffer)), uint(max(0, len(buffer)-shortSize+1))
	var padded [shortSize]byte
	for i, cell := range cells[:len(texts)] {
		bytes := &padded
		if uint(cell.From) < end {
			bytes = (*[shortSize]byte)(unsafe.Add(start, cell.From))
		} else {
			for at := range min(cell.Size, shortSize) {
				padded[at] = buffer[cell.From+at]
			}
		}
		excess := cell.Size - (shortSize + 1)
		size := uint32(shortSize + 1 + excess&(excess>>(bits.UintSize-1))) // min, with no jump
		masks, t := &shortMasks[size%uint32(len(shortMasks))], &texts[i]
		a, b, c := binary.LittleEndian.Uint64(bytes[:])&masks[0], binary.LittleEndian.Uint64(bytes[8:])&masks[1], binary.LittleEndian.Uint64(bytes[16:])&masks[2]
		high, low := bits.Mul64(a^shortSeeds[0], b^shortSeeds[1])
		t.a, t.b, t.c, t.tag = a, b, c, uint32((high^low^c)*0x9e3779b97f4a7c15>>32)&^63|32|size
	}
}

// choose sets each text's number to the likelier of its two slots.
func choose(short, texts []shortText) {
	for i := range texts {
		text := &texts[i]
		at := text.place() & (len(short) - 1)
		text.number = int32(at + work.NonZero(uint64(short[at].tag^text.tag)))
	}
}

// confirm numbers the texts that are in the chosen slot, and lists the others.
func confirm(short, texts []shortText, numbers []int32, rest *[Batch]uint8) []uint8 {
	count := 0
	for i := range numbers[:len(texts)] {
		slot := &short[texts[i].number]
		numbers[i], rest[uint8(count)] = slot.number-1, uint8(i)
		count += work.NonZero(slot.difference(&texts[i]))
	}
	return rest[:count]
}

// slotOf returns a short text's slot, or the free one for it.
func slotOf(short []shortText, text *shortText) *shortText {
	for at := text.place(); ; at++ {
		if slot := &short[at&(len(short)-1)]; slot.tag == 0 || slot.difference(text) == 0 {
			return slot
		}
	}
}

func (c *Coder) addShort(cell string, text *shortText) int32 {
	slot := slotOf(c.short, text)
	if slot.tag != 0 {
		return slot.number - 1
	}
	c.all.Append(cell)
	*slot = *text
	slot.number = int32(c.all.Len())
	if c.filled++; 8*c.filled > 5*len(c.short) {
		c.reserveShort(2 * c.filled)
	}
	return int32(c.all.Len() - 1)
}

// spareTables holds tables by their size. Fresh memory for a large one costs as much as filling it.
var spareTables [shortBits + 2]sync.Pool

func spare(table []shortText) {
	if len(table) > firstShort {
		spareTables[bits.Len(uint(len(table)))].Put(&table)
	}
}

// Close gives up the short table. The texts stay.
func (c *Coder) Close() {
	spare(c.short)
	c.short = nil
}

func (c *Coder) reserveShort(count int) {
	size := min(1<<shortBits, 1<<bits.Len(uint(count*8/5)))
	if size <= len(c.short) {
		return
	}
	old := c.short
	if table, ok := spareTables[bits.Len(uint(size))].Get().(*[]shortText); ok {
		c.short = *table
	} else {
		c.short = make([]shortText, size)
	}
	clear(c.short)
	defer spare(old)
	for i := range old {
		if text := &old[i]; text.tag != 0 {
			*slotOf(c.short, text) = *text
		}
	}
}

// foresee sizes the tables once, from the repeats among the first texts (the birthday problem), and
// gives up the short one where it cannot hold them all or is of little use.
func (c *Coder) foresee(numbers []int32, mostlyLong bool) {
	const common, sample, most = 256, 2048, 1 << 18
	known := c.all.Len()
	expected := known
	if !c.foreseen {
		// The very first texts include the commonest, whose repeats say nothing of how many there are.
		for _, number := range numbers {
			c.sampled += work.OneIf[int](number >= common)
		}
		if c.foreseen = known >= common+sample; c.foreseen {
			expected = max(known, min(c.sampled*c.sampled/(2*(common+c.sampled-known)+1), c.cells, most))
		}
	}
	switch {
	case mostlyLong || expected > mostShort-Batch || expected > known && 2*c.filled < known:
		c.all = *indexed(work.Background(), c.all.Texts, expected)
		c.Close()
	case expected > known:
		c.reserveShort(expected)
		c.all.reserve(expected + expected/4)
	}
}
