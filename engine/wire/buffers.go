package wire

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"unsafe"

	"golang.org/x/exp/constraints"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/work"
)

// bufferColumn is a column in the host's memory, which is only ever read.
type bufferColumn struct {
	Type       string      `json:"type"`
	Length     int         `json:"length"`
	Buffer     int         `json:"buffer"`
	Stride     *int        `json:"stride"`
	Missing    data.Value  `json:"missing"`
	Mask       *int        `json:"mask"`
	Logical    bool        `json:"logical"`
	Offsets    *int        `json:"offsets"`
	Width      int         `json:"width"`
	Dictionary data.Source `json:"dictionary"`
	Base       int         `json:"base"`
	Factor     bool        `json:"factor"`

	path                 string
	stride               int
	cells, mask, offsets []byte
}

type cellType struct {
	size int
	read func(*bufferColumn, *work.Job) (data.Column, error)
}

var cellTypes = map[string]cellType{
	"i8": {1, readIntegers[int8]}, "i16": {2, readIntegers[int16]}, "i32": {4, readIntegers[int32]}, "i64": {8, readIntegers[int64]},
	"u8": {1, readIntegers[uint8]}, "u16": {2, readIntegers[uint16]}, "u32": {4, readIntegers[uint32]}, "u64": {8, readIntegers[uint64]},
	"f32": {4, readSingles}, "f64": {8, readDoubles}, "utf8": {0, readUTF8}, "utf32": {4, readUTF32},
}

func (b *bufferColumn) Len() int { return b.Length }

func (b *bufferColumn) Read(job *work.Job) (data.Column, error) {
	return cellTypes[b.Type].read(b, job)
}

func (b *bufferColumn) malformed(format string, args ...any) error {
	return fault.New(fault.BadRequest, "The column `%s` %s.", b.path, fmt.Sprintf(format, args...))
}

// attach finds the buffers and checks their sizes, after which no read can leave them.
func (b *bufferColumn) attach(buffers [][]byte) (err error) {
	find := func(number *int) []byte {
		if number == nil {
			return nil
		}
		if *number < 0 || *number >= len(buffers) {
			err = b.malformed("points at buffer %d, but %d are attached", *number, len(buffers))
			return nil
		}
		return buffers[*number]
	}
	kind, ok := cellTypes[b.Type]
	if !ok || b.Length < 0 {
		return b.malformed("has the type %s and the length %d; see the list of types in the manual", fault.Quote(b.Type), b.Length)
	}
	if err := data.CheckSize(b.Length); err != nil {
		return err
	}
	if b.cells, b.mask, b.offsets = find(&b.Buffer), find(b.Mask), find(b.Offsets); err != nil {
		return err
	}
	size := kind.size
	if b.Type == "utf32" {
		size *= b.Width
	}
	if b.stride = size; b.Stride != nil {
		b.stride = *b.Stride
	}
	needed := min(b.Length, 1) * ((b.Length-1)*b.stride + size)
	switch {
	case b.Mask != nil && len(b.mask) != b.Length:
		return b.malformed("has %d cell(s) and a mask of %d byte(s)", b.Length, len(b.mask))
	case b.Dictionary != nil && b.Type[0] != 'i' && (b.Type[0] != 'u' || b.Type[1] == 't'):
		return b.malformed("has a dictionary, but its cells are not integers")
	case b.Type == "utf8" && len(b.offsets) != 4*(b.Length+1) && len(b.offsets) != 8*(b.Length+1):
		return b.malformed("needs %d offsets of 4 or 8 bytes, but has %d byte(s) of them", b.Length+1, len(b.offsets))
	case b.Type == "utf8":
	case size < 0 || size > math.MaxInt32 || b.stride < 0 || b.stride > math.MaxInt32:
		return b.malformed("has the stride %d and cells of %d byte(s)", b.stride, size)
	case len(b.cells) != needed:
		return b.malformed("needs a buffer of %d byte(s) for %d cell(s) of type %s, but it has %d", needed, b.Length, b.Type, len(b.cells))
	}
	return nil
}

func load[T any](bytes []byte, at int) T { return *(*T)(unsafe.Pointer(&bytes[at])) }

func view[T any](bytes []byte, count int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), count)
}

func (b *bufferColumn) masked(row int) bool { return b.mask != nil && b.mask[row] != 0 }

// plainInt32s returns the cells where they need no conversion, and otherwise nil.
func (b *bufferColumn) plainInt32s() []int32 {
	if b.Type != "i32" || b.stride != 4 || b.mask != nil || b.Dictionary != nil || b.Length == 0 {
		return nil
	}
	return view[int32](b.cells, b.Length) // a missing cell is out of every range that the engine checks
}

// stretch is how many cells are converted at a time: few enough to stay in the cache.
const stretch = 2048

// eachStretch visits the cells in order, side by side even where the buffer has them apart.
func eachStretch[T any](b *bufferColumn, job *work.Job, visit func(from int, cells []T)) {
	var gathered []T
	for from := 0; from < b.Length; from += stretch {
		if from%(16*stretch) == 0 {
			job.Check()
		}
		count := min(stretch, b.Length-from)
		if b.stride == int(unsafe.Sizeof(gathered[0])) {
			visit(from, view[T](b.cells[from*b.stride:], count))
			continue
		}
		if gathered == nil {
			gathered = make([]T, count)
		}
		for i := range gathered[:count] {
			gathered[i] = load[T](b.cells, (from+i)*b.stride)
		}
		visit(from, gathered[:count])
	}
}

// readNumbers codes numbers; a cell that is masked or equals gap is missing.
func readNumbers[T constraints.Integer | constraints.Float](b *bufferColumn, job *work.Job, gap *T) data.Column {
	coder, codes := data.NewNumberCoder(b.Length), make([]int32, b.Length)
	var blanked []float64
	eachStretch(b, job, func(from int, cells []T) {
		if b.mask == nil && (gap == nil || !slices.Contains(cells, *gap)) {
			data.CodeNumbers(coder, cells, codes[from:])
			return
		}
		blanked = append(blanked[:0], make([]float64, len(cells))...)
		for i, cell := range cells {
			if blanked[i] = float64(cell); gap != nil && cell == *gap || b.masked(from+i) {
				blanked[i] = math.NaN()
			}
		}
		data.CodeNumbers(coder, blanked, codes[from:])
	})
	return coder.Column(codes)
}

func readDoubles(b *bufferColumn, job *work.Job) (data.Column, error) {
	return readNumbers[float64](b, job, nil), nil
}

// readSingles reads a single-precision 0.1 as the 0.1 that was typed, not as 0.10000000149.
func readSingles(b *bufferColumn, job *work.Job) (data.Column, error) {
	column := readNumbers[float32](b, job, nil)
	numbers := column.Values.Numbers
	job.Ranges(len(numbers), 100, func(from, to int) {
		var text []byte
		for i := from; i < to; i++ {
			text = strconv.AppendFloat(text[:0], numbers[i], 'g', -1, 32)
			if numbers[i] != math.Trunc(numbers[i]) {
				numbers[i], _ = strconv.ParseFloat(distinct.View(text), 64) // its own output always parses
			}
		}
	})
	return column, nil
}

func readIntegers[T constraints.Integer](b *bufferColumn, job *work.Job) (data.Column, error) {
	var gap *T
	if b.Missing.Kind != data.None {
		gap = new(T)
		if _, err := fmt.Sscan(b.Missing.String(), gap); err != nil {
			return data.Column{}, b.malformed("cannot hold its `missing` value, %s", fault.Quote(b.Missing.String()))
		}
	}
	if b.Dictionary != nil {
		return readCodes(b, job, gap)
	}
	column := readNumbers(b, job, gap)
	if b.Logical {
		truths := make([]data.Value, len(column.Values.Numbers))
		for i, number := range column.Values.Numbers {
			truths[i] = data.BoolValue(number != 0)
		}
		return data.Column{Codes: column.Codes, Values: data.Values{Mixed: truths}}, nil
	}
	for _, number := range column.Values.Numbers {
		if math.Abs(number) >= data.ExactIntegers {
			return readLongIntegers[T](b, job, column.Codes), nil
		}
	}
	return column, nil
}

// readLongIntegers codes again, by all 64 bits, the cells that are not missing.
func readLongIntegers[T constraints.Integer](b *bufferColumn, job *work.Job, codes []int32) data.Column {
	var known distinct.Set
	var values []data.Value
	eachStretch(b, job, func(from int, cells []T) {
		for i, cell := range cells {
			if codes[from+i] == data.Missing {
				continue
			}
			var isNew bool
			if codes[from+i], isNew = known.Add(distinct.View([]uint64{uint64(cell)})); isNew {
				value, _ := data.ParseNumber(fmt.Sprint(cell))
				values = append(values, value)
			}
		}
	})
	return data.Column{Codes: codes, Values: data.Values{Mixed: values}}
}

func readCodes[T constraints.Integer](b *bufferColumn, job *work.Job, gap *T) (data.Column, error) {
	read, err := data.ReadAll(job, b.Dictionary)
	if err != nil {
		return data.Column{}, err
	}
	entries, codes := read[0].Codes, make([]int32, b.Length)
	eachStretch(b, job, func(from int, cells []T) {
		for i, cell := range cells {
			switch position := uint64(int64(cell) - int64(b.Base)); {
			case gap != nil && cell == *gap || b.masked(from+i):
				codes[from+i] = data.Missing
			case position < uint64(len(entries)):
				codes[from+i] = entries[position]
			case err == nil:
				err = b.malformed("has the code %d in row %d, outside its list of %d value(s)", cell, from+i+1, len(entries))
			}
		}
	})
	return data.Column{Codes: codes, Values: read[0].Values, Factor: b.Factor}, err
}
