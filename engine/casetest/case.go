// Package casetest runs the shared cases of testdata/cases against any way of calling the engine.
package casetest

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// Call sends a request, and returns the response as plain JSON.
type Call func(operation, request string, buffers [][]byte) string

// Case is an entry of a file of cases; testdata/README.md describes it.
type Case struct {
	Name, Source, Operation        string
	Request                        json.RawMessage
	Expect                         any
	Tolerance                      float64
	Report, Notes, Warnings, Error []string
}

// Load reads every case. Root is the top of the repository.
func Load(t testing.TB, root string) []Case {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(root, "testdata", "cases", "*.json"))
	var all []Case
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var cases []Case
		decoder := json.NewDecoder(strings.NewReader(string(text)))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&cases); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		all = append(all, cases...)
	}
	if all == nil {
		t.Fatalf("no cases under %s", root)
	}
	return all
}

// RunAll runs every case as plain JSON and through buffers.
func RunAll(t *testing.T, root string, call Call) {
	t.Helper()
	for _, c := range Load(t, root) {
		t.Run(c.Name+"/plain", func(t *testing.T) { c.Check(t, call, call(c.Operation, string(c.Request), nil)) })
		t.Run(c.Name+"/buffers", func(t *testing.T) {
			request, buffers := WithBuffers(string(c.Request))
			c.Check(t, call, call(c.Operation, request, buffers))
		})
	}
}

// Check compares a response with the case.
func (c Case) Check(t *testing.T, call Call, response string) {
	t.Helper()
	var got struct {
		Result json.RawMessage
		Error  *struct{ Code, Message string }
	}
	mustDecode(t, response, &got)
	if c.Error != nil {
		if got.Error == nil || got.Error.Code == "internal" {
			t.Fatalf("want an error with %q, got %s", c.Error, response)
		}
		wantAll(t, "error", c.Error, []string{got.Error.Message})
		return
	}
	if got.Error != nil {
		t.Fatal(got.Error.Message)
	}
	var result any
	var remarks struct{ Notes, Warnings []string }
	mustDecode(t, string(got.Result), &result)
	mustDecode(t, string(got.Result), &remarks)
	if c.Expect != nil {
		tolerance := c.Tolerance
		if tolerance == 0 {
			tolerance = 1e-9
		}
		match(t, "result", c.Expect, result, tolerance)
	}
	wantAll(t, "notes", c.Notes, remarks.Notes)
	wantAll(t, "warnings", c.Warnings, remarks.Warnings)
	if c.Warnings == nil && len(remarks.Warnings) > 0 {
		t.Errorf("unexpected warnings: %q", remarks.Warnings)
	}
	// Every result must print, and come back from the engine as it went in.
	textOf := func(operation string) string {
		var answer struct{ Result struct{ Text string } }
		response := call(operation, fmt.Sprintf(`{"result":%s}`, got.Result), nil)
		if mustDecode(t, response, &answer); answer.Result.Text == "" {
			t.Fatalf("%s: %s", operation, response)
		}
		return answer.Result.Text
	}
	if printed, want := textOf("render"), strings.Join(c.Report, "\n"); c.Report != nil && printed != want {
		t.Errorf("printed\n%s\nwant\n%s", printed, want)
	}
	if again := textOf("as_json"); again != string(got.Result) {
		t.Errorf("as_json gave\n%s\nwant\n%s", again, got.Result)
	}
}

func mustDecode(t *testing.T, text string, target any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), target); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
}

func wantAll(t *testing.T, what string, parts, texts []string) {
	t.Helper()
	for _, part := range parts {
		if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) }) {
			t.Errorf("%s %q lack %q", what, texts, part)
		}
	}
}

func match(t *testing.T, path string, want, got any, tolerance float64) {
	t.Helper()
	same := want == "*" || reflect.DeepEqual(want, got)
	switch want := want.(type) {
	case map[string]any:
		var members map[string]any
		members, same = got.(map[string]any)
		for key, value := range want {
			member, present := members[key]
			same = same && present
			match(t, path+"."+key, value, member, tolerance)
		}
	case []any:
		elements, isArray := got.([]any)
		same = isArray && len(elements) == len(want)
		for i := 0; same && i < len(want); i++ {
			match(t, fmt.Sprintf("%s[%d]", path, i), want[i], elements[i], tolerance)
		}
	case float64:
		number, isNumber := got.(float64)
		same = isNumber && math.Abs(number-want) <= tolerance
	}
	if !same {
		t.Errorf("%s is %v, want %v", path, got, want)
	}
}
