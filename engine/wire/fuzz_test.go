package wire_test

import (
	"context"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"hragree/engine/casetest"
	"hragree/engine/wire"
)

// FuzzCall holds that no request is an internal fault, and that every response is JSON that can be printed.
func FuzzCall(f *testing.F) {
	for _, c := range casetest.Load(f, "../..") {
		if len(c.Request) > 600 {
			continue
		}
		f.Add(c.Operation, string(c.Request), []byte{}, []byte{})
		request, buffers := casetest.WithBuffers(string(c.Request))
		buffers = append(buffers, nil, nil)
		f.Add(c.Operation, request, buffers[0], buffers[1])
		if result := gjson.Get(call(c.Operation, string(c.Request), nil), "result"); result.Exists() {
			f.Add("render", `{"result":`+result.Raw+`}`, []byte{}, []byte{})
			if slices.Contains([]string{"ratings", "extract_agreement"}, c.Operation) {
				f.Add("diagnose", `{"ratings":`+result.Raw+`}`, []byte{}, []byte{})
				f.Add("coefficients", `{"ratings":`+result.Raw+`}`, []byte{}, []byte{})
			}
		}
	}
	f.Fuzz(func(t *testing.T, operation, request string, first, second []byte) {
		ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
		defer cancel()
		response := wire.Call(ctx, wire.Request{Operation: operation, JSON: request, Buffers: [][]byte{first, second, first, second}}).JSON
		if !json.Valid(response) || gjson.GetBytes(response, "error.code").Str == "internal" && operation != "self_test_panic" {
			t.Fatalf("%s", response)
		}
		if gjson.GetBytes(response, "result.class").Exists() {
			if printed := call("render", string(response), nil); !gjson.Get(printed, "result.text").Exists() {
				t.Fatalf("%s does not print: %s", response, printed)
			}
		}
	})
}
