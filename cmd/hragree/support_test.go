package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	repository = "../.."
	ratingsDir = repository + "/examples/ratings/"
	sheetsDir  = repository + "/examples/sheets/"
	sharedDir  = repository + "/../shared/data/"
	// asProgram makes the test binary the command, for the tests that need a process.
	asProgram = "HRAGREE_TEST_AS_PROGRAM"
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

type outcome struct {
	status         int
	stdout, stderr string
}

func execute(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// resultOf runs a command line that has no spaces inside its arguments.
func resultOf(t *testing.T, stdin, line string, more ...string) map[string]any {
	t.Helper()
	got := execute(t, stdin, slices.Concat(strings.Fields(line), more, []string{"--json"})...)
	var result map[string]any
	if err := json.Unmarshal([]byte(got.stdout), &result); got.status != succeeded || err != nil {
		t.Fatalf("%s: status %d, %v\n%s", line, got.status, err, got.stderr)
	}
	return result
}

func wantError(t *testing.T, got outcome, phrases ...string) {
	t.Helper()
	if got.status != failed || got.stdout != "" {
		t.Errorf("status %d with output %q, want an error", got.status, got.stdout)
	}
	for _, phrase := range phrases {
		if !strings.Contains(got.stderr, phrase) {
			t.Errorf("the message lacks %q:\n%s", phrase, got.stderr)
		}
	}
	for _, foreign := range []string{"`", "hr_", "NULL", "%!"} {
		if strings.Contains(got.stderr, foreign) {
			t.Errorf("the message has %q:\n%s", foreign, got.stderr)
		}
	}
}

func wantNear(t *testing.T, name string, got any, want, tolerance float64) {
	t.Helper()
	if number, ok := got.(float64); !ok || math.Abs(number-want) > tolerance {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

// column returns a column of one of a result's tables.
func column(result map[string]any, table, name string) []any {
	return result[table].(map[string]any)[name].([]any)
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func temporary(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func needSharedData(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(sharedDir); err != nil {
		t.Skip("../shared/data is absent")
	}
}
