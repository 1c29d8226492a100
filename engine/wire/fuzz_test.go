package wire_test

import (
	"context"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"hragree/engine/casetest"
	"hragree/engine/wire"
)

type seed struct {
	operation, request string
	buffers            [][]byte
}

// seeds are the short shared cases in both forms, and their results sent back.
func seeds(t testing.TB) []seed {
	var all []seed
	for _, c := range casetest.Load(t, "../..") {
		if len(c.Request) > 900 {
			continue
		}
		request, buffers := casetest.WithBuffers(string(c.Request))
		all = append(all, seed{c.Operation, string(c.Request), nil}, seed{c.Operation, request, buffers})
		if result := gjson.Get(call(c.Operation, string(c.Request), nil), "result"); result.Exists() {
			all = append(all, seed{"render", `{"result":` + result.Raw + `}`, nil})
			if slices.Contains([]string{"ratings", "extract_agreement"}, c.Operation) {
				for _, operation := range []string{"diagnose", "coefficients", "icc"} {
					all = append(all, seed{operation, `{"ratings":` + result.Raw + `}`, nil})
				}
			}
		}
	}
	return all
}

// mustBeAnswered holds that no request is an internal fault, and that every result can be printed.
func mustBeAnswered(t *testing.T, operation, request string, buffers [][]byte) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	response := wire.Call(ctx, wire.Request{Operation: operation, JSON: request, Buffers: buffers}).JSON
	if !json.Valid(response) || gjson.GetBytes(response, "error.code").Str == "internal" && operation != "self_test_panic" {
		t.Errorf("%s\n%s %s", response, operation, request)
	}
	if gjson.GetBytes(response, "result.class").Exists() {
		if printed := call("render", string(response), nil); !gjson.Get(printed, "result.text").Exists() {
			t.Errorf("%s\n%s %s", printed, operation, request)
		}
	}
}

func FuzzCall(f *testing.F) {
	for _, s := range seeds(f) {
		buffers := append(s.buffers, nil, nil)
		f.Add(s.operation, s.request, buffers[0], buffers[1])
	}
	f.Fuzz(func(t *testing.T, operation, request string, first, second []byte) {
		mustBeAnswered(t, operation, request, [][]byte{first, second, first, second})
	})
}

// parts lists where each value inside a JSON text starts and ends.
func parts(value gjson.Result) [][2]int {
	found := [][2]int{{value.Index, value.Index + len(value.Raw)}}
	if value.Type == gjson.JSON {
		value.ForEach(func(_, member gjson.Result) bool {
			found = append(found, parts(member)...)
			return true
		})
	}
	return found
}

// Bytes changed at random seldom leave valid JSON. Swapping whole values reaches the checks behind the parser.
func TestRequestsWithSwappedValues(t *testing.T) {
	odd := strings.Fields(`null 0 1 2 -1 0.5 1e308 -1e308 1e-320 3000000000 1e14 true "" "Inf" "a" [] [null] [[]] [0] {} {"shape":"na"} "ordinal" "interval" "ratio" "linear" "circular"`)
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range seeds(t) {
		for range *swaps {
			request := s.request
			for range 1 + random.IntN(3) {
				all := parts(gjson.Parse(request))[1:]
				old, other := all[random.IntN(len(all))], all[random.IntN(len(all))]
				value := []string{odd[random.IntN(len(odd))], request[other[0]:other[1]]}[random.IntN(2)]
				request = request[:old[0]] + value + request[old[1]:]
			}
			mustBeAnswered(t, s.operation, request, s.buffers)
		}
	}
}

var swaps = flag.Int("swaps", 10, "changed copies of each request")
