package casetest

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// WithBuffers rewrites a plain request so that its columns are attached buffers.
func WithBuffers(request string) (string, [][]byte) {
	var r rewriter
	return r.value("", gjson.Parse(request)), r.buffers
}

type rewriter struct{ buffers [][]byte }

func (r *rewriter) attach(cells any) int {
	bytes, err := binary.Append(nil, binary.NativeEndian, cells)
	if err != nil {
		panic(err)
	}
	r.buffers = append(r.buffers, bytes)
	return len(r.buffers) - 1
}

func (r *rewriter) value(key string, value gjson.Result) string {
	switch {
	case slices.Contains([]string{"fields", "levels", "by", "answers", "weights"}, key) || value.Get("values.0").IsArray():
		return value.Raw
	case value.IsArray():
		return r.column(value.Array())
	case value.Get("values").IsArray() && value.Get("levels").IsArray():
		return r.codes(value.Get("values").Array(), value.Get("levels").Array(), true, value.Raw)
	case value.IsObject():
		var members []string
		value.ForEach(func(key, member gjson.Result) bool {
			members = append(members, key.Raw+":"+r.value(key.Str, member))
			return true
		})
		return "{" + strings.Join(members, ",") + "}"
	}
	return value.Raw
}

func describe(cellType string, length, buffer int, more string) string {
	return fmt.Sprintf(`{"shape":"column","type":%q,"length":%d,"buffer":%d%s}`, cellType, length, buffer, more)
}

func (r *rewriter) column(cells []gjson.Result) string {
	allAre := func(kind gjson.Type) bool {
		return !slices.ContainsFunc(cells, func(cell gjson.Result) bool {
			return cell.Type != kind && cell.Type != gjson.Null || math.Abs(cell.Num) >= 1<<53
		})
	}
	switch {
	case allAre(gjson.Number):
		numbers := make([]float64, len(cells))
		for i, cell := range cells {
			if numbers[i] = cell.Num; cell.Type == gjson.Null {
				numbers[i] = math.NaN()
			}
		}
		return describe("f64", len(cells), r.attach(numbers), "")
	case allAre(gjson.String):
		text, offsets := []byte{}, []int64{0}
		for _, cell := range cells {
			text = append(text, cell.Str...)
			offsets = append(offsets, int64(len(text)))
		}
		return describe("utf8", len(cells), r.attach(text), fmt.Sprintf(`,"offsets":%d`, r.attach(offsets)))
	}
	return r.codes(cells, cells, false, "")
}

// codes writes cells as positions in a list; where one is not in it, the plain form stands.
func (r *rewriter) codes(cells, list []gjson.Result, factor bool, plain string) string {
	entries := make([]string, len(list))
	for i, entry := range list {
		entries[i] = entry.Raw
	}
	codes := make([]int32, len(cells))
	for i, cell := range cells {
		if codes[i] = int32(slices.Index(entries, cell.Raw)); codes[i] < 0 && cell.Type != gjson.Null {
			return plain
		}
	}
	return describe("i32", len(cells), r.attach(codes), fmt.Sprintf(`,"missing":-1,"factor":%t,"dictionary":[%s]`, factor, strings.Join(entries, ",")))
}
