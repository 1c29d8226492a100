// Package distinct finds, numbers and sorts the distinct values among many.
package distinct

import "unsafe"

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
	text := t.Bytes[start:t.Ends[i]]
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// Append adds a copy of text.
func (t *Texts) Append(text string) {
	t.Write(text)
	t.End()
}

// Write adds to a text that is not closed yet.
func (t *Texts) Write(part string) {
	makeRoom(&t.Bytes, len(part))
	t.Bytes = append(t.Bytes, part...)
}

// End closes a text.
func (t *Texts) End() {
	makeRoom(&t.Ends, 1)
	t.Ends = append(t.Ends, int64(len(t.Bytes)))
}

// Extend adds copies of all the other texts.
func (t *Texts) Extend(other Texts) {
	base := int64(len(t.Bytes))
	t.Write(View(other.Bytes))
	makeRoom(&t.Ends, other.Len())
	for _, end := range other.Ends {
		t.Ends = append(t.Ends, base+end)
	}
}

// reserve makes room for count texts in all, of the length of those so far.
func (t *Texts) reserve(count int) {
	const usual, longest = 24, 64
	more := max(0, count-t.Len())
	makeRoom(&t.Bytes, more*min((len(t.Bytes)+usual)/(t.Len()+1)+1, longest))
	makeRoom(&t.Ends, more)
}

// Strings unpacks the list.
func (t *Texts) Strings() []string {
	texts := make([]string, t.Len())
	for i := range texts {
		texts[i] = t.At(i)
	}
	return texts
}

// makeRoom grows by doubling; append's quarter steps copy a large slice five times over.
func makeRoom[T any](values *[]T, more int) {
	if size := len(*values) + more; size > cap(*values) {
		*values = append(make([]T, 0, max(2*cap(*values), size, 16)), *values...)
	}
}

// View reads plain memory as a string, for as long as it stays unchanged.
func View[T byte | int32 | uint64](values []T) string {
	if len(values) == 0 {
		return ""
	}
	return unsafe.String((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}
