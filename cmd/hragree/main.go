// Command hragree measures how well raters agree, from the files that people have. docs/cli.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"hragree/engine"
	"hragree/engine/report"
)

// Exit statuses.
const (
	succeeded   = 0
	belowMin    = 1
	failed      = 2
	interrupted = 130
)

// gracePeriod is how long an interrupted run has to clean up. One that waits for input never would.
const gracePeriod = 200 * time.Millisecond

func main() {
	ctx := context.Background()
	if !signal.Ignored(os.Interrupt) {
		ctx, _ = signal.NotifyContext(ctx, os.Interrupt)
	}
	context.AfterFunc(ctx, func() {
		time.Sleep(gracePeriod)
		os.Exit(interrupted)
	})
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run is the whole program, and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &call{stdin: stdin, stdout: stdout, stderr: stderr}
	if isTerminal(stderr) {
		c.progress = &progress{terminal: stderr, started: time.Now()}
		ctx = engine.WithProgress(ctx, c.progress.show)
	}
	root := c.commands()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	c.progress.erase()
	if ctx.Err() != nil {
		return interrupted
	}
	for _, s := range c.sheets {
		for _, note := range s.Notes {
			fmt.Fprintln(stderr, "Note:", report.Plain(s.File+": "+note))
		}
	}
	if err == nil {
		return succeeded
	}
	fmt.Fprintln(stderr, "hragree:", report.Plain(c.explain(err)))
	if errors.As(err, new(shortfall)) {
		return belowMin
	}
	return failed
}
