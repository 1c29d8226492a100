package wire_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hragree/engine/casetest"
	"hragree/engine/wire"
)

func bytesOf(cells any) []byte {
	bytes, err := binary.Append(nil, binary.NativeEndian, cells)
	if err != nil {
		panic(err)
	}
	return bytes
}

func withX(column string) string { return `{"x":{"length":3,"buffer":0,` + column + `},"y":%s,"B":0}` }

func TestEveryKindOfBufferEqualsItsPlainForm(t *testing.T) {
	for _, c := range []struct {
		column, plain string
		buffers       []any
	}{
		{`"type":"i8"`, `[-128,0,127]`, []any{[]int8{-128, 0, 127}}},
		{`"type":"u16","stride":4`, `[1,65535,3]`, []any{[]uint16{1, 9, 65535, 9, 3}}},
		{`"type":"i32","missing":-2147483648`, `[1,null,3]`, []any{[]int32{1, math.MinInt32, 3}}},
		{`"type":"u32","mask":1`, `[1,2,null]`, []any{[]uint32{1, 2, 77}, []byte{0, 0, 1}}},
		{`"type":"i64","missing":-9223372036854775808`, `[9007199254740993,9007199254740992,null]`, []any{[]int64{1<<53 + 1, 1 << 53, math.MinInt64}}},
		{`"type":"u64"`, `[18446744073709551615,18446744073709551614,1]`, []any{[]uint64{math.MaxUint64, math.MaxUint64 - 1, 1}}},
		{`"type":"f32"`, `[0.1,null,16777216]`, []any{[]float32{0.1, float32(math.NaN()), 1 << 24}}},
		{`"type":"f64"`, `[0,4611686018427387904,"Inf"]`, []any{[]float64{math.Copysign(0, -1), 1 << 62, math.Inf(1)}}},
		{`"type":"u8","logical":true`, `[true,false,true]`, []any{[]byte{1, 0, 2}}},
		{`"type":"utf8","offsets":1`, `["é",null,"bc"]`, []any{[]byte("-ébc-"), []int32{1, 3, 3, 5}}},
		{`"type":"utf32","width":2`, `["é",null,"bc"]`, []any{[]int32{'é', 0, 0, 0, 'b', 'c'}}},
		{`"type":"i16","base":1,"dictionary":[7,null,5,8]`, `[5,null,7]`, []any{[]int16{3, 2, 1}}},
	} {
		var buffers [][]byte
		for _, cells := range c.buffers {
			buffers = append(buffers, bytesOf(cells))
		}
		got, want := call("agreement", fmt.Sprintf(withX(c.column), c.plain), buffers), call("agreement", fmt.Sprintf(`{"x":%s,"y":%[1]s,"B":0}`, c.plain), nil)
		if table := gjson.Get(got, "result.table.values.0").Array(); got != want || len(table) != int(gjson.Get(got, "result.n").Int()) && !strings.Contains(c.column, "logical") {
			t.Errorf("%s gave\n%s\nwant\n%s", c.column, got, want)
		}
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	x := func(column string) string { return fmt.Sprintf(withX(column), "[1,2,3]") }
	three := [][]byte{{0, 1, 0xff}, bytesOf([]int32{0, 1, 2, 3}), bytesOf([]int32{0, 2, 1, 3})}
	for _, c := range [][3]string{
		{`{"x":[1,2`, "bad_request", "not valid JSON"},
		{"{\"x\":[\"\xff\"]}", "bad_request", "UTF-8"},
		{`[1]`, "bad_request", "JSON object"},
		{`{"B":1,"B":2}`, "bad_request", "`B` is given twice"},
		{`{"b":1}`, "bad_setting", `no argument "b"`},
		{`{"B":"many"}`, "bad_setting", "`B` is \"many\""},
		{`{"level":{"shape":"na"}}`, "bad_setting", "`level` is missing"},
		{`{"x":{"shape":"unsupported","type":"function"}}`, "bad_setting", `type "function"`},
		{`{"x":[1,{"a":1}],"y":[1,2]}`, "bad_setting", "`x[2]`"},
		{`{"x":["\ud800"],"y":[1]}`, "bad_setting", "surrogate"},
		{`{"x":{"values":["a"],"levels":["b"]},"y":[1]}`, "bad_setting", "not one of its levels"},
		{`{"x":{"shape":"column","values":[1,2],"index":["a","b"]},"y":{"shape":"column","values":[1,2],"index":["b","a"]}}`, "bad_setting", "y.reindex(x.index)"},
		{`{"x":` + strings.Repeat("[", 32) + strings.Repeat("]", 32) + `}`, "too_large", "32 deep"},
		{`{"x":{"type":"u8","buffer":0,"length":200000001}}`, "too_large", "200000000"},
		{x(`"type":"f64"`), "bad_request", "24 byte(s)"},
		{x(`"type":"c128"`), "bad_request", `"c128"`},
		{x(`"type":"u8","mask":3`), "bad_request", "buffer 3"},
		{x(`"type":"u8","stride":-1`), "bad_request", "stride"},
		{x(`"type":"u8","dictionary":["a","b"]`), "bad_request", "code 255 in row 3"},
		{x(`"type":"utf8","offsets":1`), "bad_setting", "row 3, which is not valid UTF-8"},
		{x(`"type":"utf8","offsets":2`), "bad_request", "offsets 2 and 1"},
	} {
		response := gjson.Get(call("agreement", c[0], three), "error")
		if response.Get("code").Str != c[1] || !strings.Contains(response.Get("message").Str, c[2]) {
			t.Errorf("%s gave %s, want %s with %s", c[0], response.Raw, c[1], c[2])
		}
	}
}

func TestReturnedBuffersHoldTheWholeResult(t *testing.T) {
	for _, c := range casetest.Load(t, "../..") {
		if c.Error != nil {
			continue
		}
		tagged := wire.Call(context.Background(), wire.Request{Operation: c.Operation, JSON: string(c.Request), ReturnBuffers: true})
		got := gjson.Get(call("as_json", string(tagged.JSON), tagged.Buffers), "result.text").Str
		if want := gjson.Get(call(c.Operation, string(c.Request), nil), "result").Raw; got != want {
			t.Errorf("%s came back as\n%s\nwant\n%s", c.Name, got, want)
		}
	}
}
