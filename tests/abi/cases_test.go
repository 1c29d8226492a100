//go:build linux || darwin

package abi

import (
	"bytes"
	"testing"

	"github.com/goccy/go-json"

	"hragree/engine/casetest"
)

func TestSharedCases(t *testing.T) {
	casetest.RunAll(t, checkout, func(operation, request string, buffers [][]byte) string {
		return string(call(t, operation, request, buffers, 0).json)
	})
}

func TestMainFunctionsEqualTheGeneralCall(t *testing.T) {
	functions := map[string]func(*byte) *byte{"agreement": hragreeAgreement, "extract_agreement": hragreeExtractAgreement}
	for _, c := range casetest.Load(t, checkout) {
		if function, found := functions[c.Operation]; found {
			got, want := take(t, function(cString(string(c.Request)))), call(t, c.Operation, string(c.Request), nil, 0)
			if !bytes.Equal(got.json, want.json) || got.buffers != nil {
				t.Errorf("%s: got\n%s\nnot\n%s", c.Name, got.json, want.json)
			}
		}
	}
}

// A result that came back in buffers, sent to as_json with those buffers, must spell the plain result.
func TestReturnedBuffersHoldTheResult(t *testing.T) {
	for _, c := range casetest.Load(t, checkout) {
		if c.Error != nil {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			plain := decode[struct{ Result json.RawMessage }](t, call(t, c.Operation, string(c.Request), nil, 0).json)
			tagged := call(t, c.Operation, string(c.Request), nil, returnBuffers)
			if len(tagged.buffers) == 0 {
				t.Fatalf("no buffers came with %s", tagged.json)
			}
			spelt := call(t, "as_json", string(tagged.json), tagged.buffers, 0)
			if got := decode[struct{ Result struct{ Text string } }](t, spelt.json); got.Result.Text != string(plain.Result) {
				t.Errorf("got\n%s\nnot\n%s", spelt.json, plain.Result)
			}
		})
	}
}
