//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// runInShell runs a documented line in a folder of its own, which has the examples.
func runInShell(t *testing.T, line, folder string) {
	t.Helper()
	if strings.Contains(line, "../shared") {
		needSharedData(t)
	}
	root, err := filepath.Abs(repository)
	must(t, err)
	program, err := os.Executable()
	must(t, err)
	must(t, os.Symlink(filepath.Join(root, "examples"), filepath.Join(folder, "examples")))
	line = strings.NewReplacer("go run ./cmd/hragree", `"$PROGRAM"`, "../shared", `"$ROOT"/../shared`).Replace(line)
	shell := exec.Command("sh", "-c", line)
	shell.Dir, shell.Env = folder, append(os.Environ(), asProgram+"=1", "PROGRAM="+program, "ROOT="+root, "GORACE=atexit_sleep_ms=0")
	var stderr strings.Builder
	shell.Stderr = &stderr
	if stdout, err := shell.Output(); err != nil || len(stdout) == 0 && !strings.Contains(line, ">") {
		t.Errorf("%v\n%s", err, &stderr)
	}
}

func TestDocumentedCommandsRun(t *testing.T) {
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	readme, _ := filepath.Glob(repository + "/README.md")
	command, found := regexp.MustCompile(`(?m)^ *(?:\$ )?(go run \./cmd/hragree(?:.*\\\n)*.*)`), 0
	for _, page := range append(readme, pages...) {
		for _, match := range command.FindAllStringSubmatch(read(t, page), -1) {
			found++
			t.Run(fmt.Sprint(filepath.Base(page), found), func(t *testing.T) { runInShell(t, match[1], t.TempDir()) })
		}
	}
	if found < 10 {
		t.Errorf("found only %d commands", found)
	}
}

func TestExamplesInHelpRun(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(ratingsDir)))
	must(t, os.Remove(filepath.Join(folder, "README.md")))
	must(t, os.CopyFS(folder, os.DirFS(sheetsDir)))
	t.Chdir(folder)
	names := []string{""}
	for _, described := range subcommands {
		names = append(names, strings.Fields(described.use)[0])
	}
	for _, name := range names {
		_, examples, _ := strings.Cut(execute(t, "", strings.Fields(name+" --help")...).stdout, "Examples:\n")
		examples, _, _ = strings.Cut(examples, "\n\n")
		if examples == "" {
			t.Errorf("%q has no examples", name)
		}
		for line := range strings.Lines(examples) {
			if got := execute(t, "", strings.Fields(line)[1:]...); got.status != succeeded {
				t.Errorf("%s%s", line, got.stderr)
			}
			_ = os.Remove("todo.xlsx")
		}
	}
}

func TestInterrupt(t *testing.T) {
	// A background job ignores SIGINT, and would hand that down.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	defer signal.Reset(os.Interrupt)
	var text strings.Builder
	text.WriteString("ann,bo\n")
	for row := range 100_000 {
		fmt.Fprintf(&text, "%d.5,%d.25\n", row, row+row%7)
	}
	for name, closeInput := range map[string]bool{"waiting for input": false, "at work": true} {
		t.Run(name, func(t *testing.T) {
			process := exec.Command(os.Args[0], "agreement", "-", "--level", "ordinal", "-B", "1000000")
			process.Env = append(os.Environ(), asProgram+"=1")
			var output strings.Builder
			process.Stdout, process.Stderr = &output, &output
			input, err := process.StdinPipe()
			must(t, err)
			must(t, process.Start())
			// The text is more than a pipe holds, so the program is reading when this returns.
			_, err = io.WriteString(input, text.String())
			must(t, err)
			if closeInput {
				must(t, input.Close())
			}
			must(t, process.Process.Signal(os.Interrupt))
			if err := process.Wait(); process.ProcessState.ExitCode() != interrupted || output.Len() > 0 {
				t.Errorf("%v, with the output %q", err, &output)
			}
		})
	}
}
