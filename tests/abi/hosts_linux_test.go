package abi

import (
	"path/filepath"
	"strings"
	"testing"
)

// TestHosts runs what only a C program can show, since a Go program has its own signals and cannot fork.
func TestHosts(t *testing.T) {
	t.Setenv("GOMAXPROCS", "4") // The engine then has workers on any machine.
	for _, name := range []string{"fork", "interrupt", "signals", "threads", "resources"} {
		t.Run(name, func(t *testing.T) {
			host := filepath.Join(t.TempDir(), name)
			run(t, "testdata", "cc", "-std=c11", "-O1", "-Wall", "-Werror", "-I", checkout+"/include",
				"host.c", name+".c", "-o", host, "-pthread", "-ldl")
			scenarios := strings.Fields(run(t, ".", host))
			if len(scenarios) == 0 {
				t.Fatal("the host lists no scenario")
			}
			for _, scenario := range scenarios {
				t.Run(scenario, func(t *testing.T) { run(t, t.TempDir(), host, scenario, libraryPath) })
			}
		})
	}
}
