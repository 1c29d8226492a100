//go:build linux || darwin

package abi

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"
)

const smallJob = `{"x": [1, 2, 2, 1], "y": [1, 2, 1, 1], "B": 0}`

// wantError also checks that the library still works afterwards.
func wantError(t *testing.T, got response, code, cause string) {
	t.Helper()
	failure := decode[struct {
		Error struct{ Code, Message string }
	}](t, got.json).Error
	if failure.Code != code || !strings.Contains(failure.Message, cause) || !utf8.Valid(got.json) || got.buffers != nil {
		t.Errorf("want the error %s about %q, got %q", code, cause, got.json)
	}
	wantResult(t, call(t, "agreement", smallJob, nil, 0))
}

func wantResult(t *testing.T, got response) {
	t.Helper()
	if !strings.HasPrefix(string(got.json), `{"result":`) {
		t.Errorf("want a result, got %s", got.json)
	}
}

func TestNullPointers(t *testing.T) {
	wantError(t, take(t, hragreeCall(nil, cString(smallJob), nil)), "bad_request", "`operation` is NULL")
	wantError(t, take(t, hragreeCall(cString("agreement"), nil, nil)), "bad_request", "`request_json` is NULL")
	wantError(t, take(t, hragreeAgreement(nil)), "bad_request", "`request_json` is NULL")
	wantError(t, take(t, hragreeExtractAgreement(nil)), "bad_request", "`request_json` is NULL")

	hragreeFree(nil)
	count := uintptr(1)
	if hragreeResponseBuffers(nil, &count) != nil || count != 0 || hragreeResponseBuffers(nil, nil) != nil {
		t.Error("a null response has buffers")
	}
	emptyBuffer := &cOptions{buffers: &cBuffer{}, bufferCount: 1}
	wantResult(t, take(t, hragreeCall(cString("agreement"), cString(smallJob), emptyBuffer)))
}

func TestBadOptions(t *testing.T) {
	for cause, options := range map[string]*cOptions{
		"unknown flag":           {flags: 4},
		"`buffers` is NULL":      {bufferCount: 1},
		"`buffer_count` is more": {buffers: &cBuffer{}, bufferCount: math.MaxUint},
		"`data` is NULL":         {buffers: &cBuffer{size: 8}, bufferCount: 1},
		"`size` is more":         {buffers: &cBuffer{new(byte), math.MaxUint}, bufferCount: 1},
	} {
		wantError(t, take(t, hragreeCall(cString("agreement"), cString(smallJob), options)), "bad_request", cause)
	}
}

func TestBadRequests(t *testing.T) {
	withColumn := func(keys string) string { return `{"y": [1, 2, 1], "x": {"shape": "column", ` + keys + `}}` }
	for _, bad := range []struct{ name, operation, request, code, cause string }{
		{"unknown operation", "kappa", smallJob, "bad_request", "kappa"},
		{"operation that is not UTF-8", "\xff", smallJob, "bad_request", "operation"},
		{"empty request", "agreement", "", "bad_request", "JSON"},
		{"cut-off JSON", "agreement", `{"x": [1, 2`, "bad_request", "JSON"},
		{"text after the JSON", "agreement", smallJob + "}", "bad_request", "JSON"},
		{"invalid UTF-8", "agreement", "{\"x\": [\"a\", \"\xff\"], \"y\": [\"a\", \"b\"]}", "bad_request", "UTF-8"},
		{"deep nesting", "agreement", `{"x": ` + strings.Repeat("[", 1e6) + strings.Repeat("]", 1e6) + "}", "too_large", "32"},
		{"unknown key", "agreement", `{"x": [1, 2], "y": [1, 2], "boot": 1}`, "bad_setting", "boot"},
		{"text for a number", "agreement", `{"x": [1, 2], "y": [1, 2], "conf": "high"}`, "bad_setting", "conf"},
		{"number for a name", "agreement", `{"x": [1, 2], "y": [1, 2], "level": 3}`, "bad_setting", "level"},
		{"short buffer", "agreement", withColumn(`"type": "i32", "length": 3, "buffer": 0`), "bad_request", "buffer"},
		{"long buffer", "agreement", withColumn(`"type": "i8", "length": 2, "buffer": 0`), "bad_request", "buffer"},
		{"buffer that is not attached", "agreement", withColumn(`"type": "i8", "length": 3, "buffer": 1`), "bad_request", "buffer"},
		{"code outside its list", "agreement", withColumn(`"type": "i8", "length": 3, "buffer": 0, "dictionary": ["a", "b"]`), "bad_request", "outside its list"},
		{"panic in a worker", "self_test_panic", "{}", "internal", ""},
	} {
		t.Run(bad.name, func(t *testing.T) {
			for _, flags := range []uint32{0, returnBuffers} {
				wantError(t, call(t, bad.operation, bad.request, [][]byte{{0, 1, 2}}, flags), bad.code, bad.cause)
			}
		})
	}
}
