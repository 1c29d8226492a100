//go:build linux || darwin

package abi

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"sync"
	"testing"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"

	"hragree"
)

func TestVersion(t *testing.T) {
	if got := hragreeVersion(); got != hragree.Version() || !regexp.MustCompile(`^\d+\.\d+\.\d+$`).MatchString(got) {
		t.Errorf("the library says %q and the Go package %q", got, hragree.Version())
	}
}

// measurements makes a request on two columns of synthetic numbers that all differ.
func measurements(seed uint64, items, resamples int) (request string, buffers [][]byte) {
	random := rand.New(rand.NewPCG(seed, 0))
	x, y := make([]float64, items), make([]float64, items)
	for i := range x {
		x[i] = random.NormFloat64()
		y[i] = x[i] + random.NormFloat64()
	}
	for _, column := range [][]float64{x, y} {
		buffers = append(buffers, must(binary.Append(nil, binary.NativeEndian, column)))
	}
	return fmt.Sprintf(`{"level": "interval", "B": %d,
		"x": {"shape": "column", "type": "f64", "length": %[2]d, "buffer": 0},
		"y": {"shape": "column", "type": "f64", "length": %[2]d, "buffer": 1}}`, resamples, items), buffers
}

func TestManyThreadsGiveTheSerialResults(t *testing.T) {
	job := func(i int) response {
		request, buffers := measurements(uint64(i), 40<<(i%8), 500)
		return call(t, "agreement", request, buffers, uint32(i%2)*returnBuffers)
	}
	serial := make([]response, 16)
	for i := range serial {
		serial[i] = job(i)
		wantResult(t, serial[i])
	}
	var threads sync.WaitGroup
	for thread := range 16 {
		threads.Go(func() {
			for step := range 8 {
				if i := (thread + step) % len(serial); !reflect.DeepEqual(job(i), serial[i]) {
					t.Errorf("job %d differs on thread %d", i, thread)
				}
			}
		})
	}
	threads.Wait()
}

func TestThreadCountDoesNotChangeTheResult(t *testing.T) {
	// The library reads C's environment, which a Go program without cgo never changes.
	var setenv func(name, value string, overwrite int32) int32
	purego.RegisterLibFunc(&setenv, purego.RTLD_DEFAULT, "setenv")
	request, buffers := measurements(1, 10000, 2000)
	want := call(t, "agreement", request, buffers, 0)
	wantResult(t, want)
	for _, threads := range []string{"1", "2", "7", ""} {
		setenv("HRAGREE_THREADS", threads, 1)
		if got := call(t, "agreement", request, buffers, 0); !bytes.Equal(got.json, want.json) {
			t.Errorf("HRAGREE_THREADS=%s gives\n%s\nnot\n%s", threads, got.json, want.json)
		}
	}
}

// A host may attach a mapped file. Here a write, or a read past the end, would fault.
func TestBuffersMayBeReadOnlyAndUnaligned(t *testing.T) {
	request, buffers := measurements(2, 300, 200)
	want := call(t, "agreement", request, buffers, 0)
	wantResult(t, want)
	page := unix.Getpagesize()
	for i, buffer := range buffers {
		memory := must(unix.Mmap(-1, 0, 2*page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE))
		defer func() { _ = unix.Munmap(memory) }()
		buffers[i] = memory[page-len(buffer)-i : page-i]
		copy(buffers[i], buffer)
		if unix.Mprotect(memory[:page], unix.PROT_READ) != nil || unix.Mprotect(memory[page:], unix.PROT_NONE) != nil {
			t.Fatal("cannot protect the pages")
		}
	}
	if got := call(t, "agreement", request, buffers, 0); !bytes.Equal(got.json, want.json) {
		t.Errorf("got\n%s\nnot\n%s", got.json, want.json)
	}
}

func TestCallbackCancels(t *testing.T) {
	var contexts []uintptr
	cancelAtSecondTick := purego.NewCallback(func(_ float64, context uintptr) uintptr {
		contexts = append(contexts, context)
		return uintptr(len(contexts) / 2)
	})
	request, buffers := measurements(3, 100000, 1000000)
	options := attach(buffers)
	options.progress, options.progressContext = cancelAtSecondTick, 42
	wantError(t, callWith(t, "agreement", request, options), "cancelled", "cancelled")
	if !reflect.DeepEqual(contexts, []uintptr{42, 42}) {
		t.Errorf("the callback got the contexts %v", contexts)
	}
}
