package main

import (
	"fmt"
	"io"
	"os"
	"time"
)

// progress shows how far a long call is, on one line of a terminal.
type progress struct {
	terminal io.Writer
	started  time.Time
	shown    bool
}

func isTerminal(stream io.Writer) bool {
	info := statOf(stream)
	return info != nil && info.Mode()&os.ModeCharDevice != 0
}

// statOf describes a stream that is a file, and is nil for any other.
func statOf(stream any) os.FileInfo {
	file, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, _ := file.Stat()
	return info
}

func (p *progress) show(fraction float64) bool {
	if time.Since(p.started) > 2*time.Second {
		fmt.Fprintf(p.terminal, "\r%3.0f%%", 100*fraction)
		p.shown = true
	}
	return true
}

func (p *progress) erase() {
	if p != nil && p.shown {
		fmt.Fprint(p.terminal, "\r    \r")
		p.shown = false
	}
}
