//go:build linux || darwin

// Package abi tests the built shared library as hosts see it: from Go through purego, from the C hosts
// in testdata, and installed. Run it with -count=1, since Go's cache cannot see into the library.
package abi

import (
	"bytes"
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/goccy/go-json"
	"golang.org/x/sys/unix"
)

// These mirror include/hragree.h, by hand, so that a change to the ABI fails here.
type cBuffer struct {
	data *byte
	size uintptr
}

type cOptions struct {
	buffers         *cBuffer
	bufferCount     uintptr
	progress        uintptr
	progressContext uintptr
	flags           uint32
}

const returnBuffers = 1

var (
	hragreeCall             func(operation, request *byte, options *cOptions) *byte
	hragreeAgreement        func(request *byte) *byte
	hragreeExtractAgreement func(request *byte) *byte
	hragreeResponseBuffers  func(response *byte, count *uintptr) *cBuffer
	hragreeFree             func(response *byte)
	hragreeVersion          func() string
)

var checkout, libraryPath string

func TestMain(m *testing.M) {
	checkout = must(filepath.Abs("../.."))
	folder := must(os.MkdirTemp("", "hragree abi"))
	defer os.RemoveAll(folder)
	libraryPath = filepath.Join(folder, "libhragree.so")
	if output, err := exec.Command(checkout+"/scripts/build-shared.sh", libraryPath).CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, output)
	}
	library := must(purego.Dlopen(libraryPath, purego.RTLD_NOW|purego.RTLD_LOCAL))
	purego.RegisterLibFunc(&hragreeCall, library, "hragree_call")
	purego.RegisterLibFunc(&hragreeAgreement, library, "hragree_agreement")
	purego.RegisterLibFunc(&hragreeExtractAgreement, library, "hragree_extract_agreement")
	purego.RegisterLibFunc(&hragreeResponseBuffers, library, "hragree_response_buffers")
	purego.RegisterLibFunc(&hragreeFree, library, "hragree_free")
	purego.RegisterLibFunc(&hragreeVersion, library, "hragree_version")
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cString(text string) *byte { return must(unix.BytePtrFromString(text)) }

type response struct {
	json    []byte
	buffers [][]byte
}

// take copies a response out of the library's memory and releases it.
func take(t *testing.T, pointer *byte) response {
	t.Helper()
	defer hragreeFree(pointer)
	taken := response{json: []byte(unix.BytePtrToString(pointer))}
	var count uintptr
	first := hragreeResponseBuffers(pointer, &count)
	for i, buffer := range unsafe.Slice(first, count) {
		if uintptr(unsafe.Pointer(buffer.data))%8 != 0 {
			t.Errorf("buffer %d is not aligned", i)
		}
		taken.buffers = append(taken.buffers, bytes.Clone(unsafe.Slice(buffer.data, buffer.size)))
	}
	return taken
}

func attach(buffers [][]byte) *cOptions {
	attached := make([]cBuffer, len(buffers))
	for i, buffer := range buffers {
		attached[i] = cBuffer{unsafe.SliceData(buffer), uintptr(len(buffer))}
	}
	return &cOptions{buffers: unsafe.SliceData(attached), bufferCount: uintptr(len(attached))}
}

func callWith(t *testing.T, operation, request string, options *cOptions) response {
	t.Helper()
	defer runtime.KeepAlive(options)
	return take(t, hragreeCall(cString(operation), cString(request), options))
}

func call(t *testing.T, operation, request string, buffers [][]byte, flags uint32) response {
	t.Helper()
	options := attach(buffers)
	options.flags = flags
	return callWith(t, operation, request, options)
}

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// run returns what a command prints. A command that fails or hangs fails the test.
func run(t *testing.T, folder string, command ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Dir = folder
	// A hung host may have forked, so its whole group has to go.
	process.SysProcAttr = &unix.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return unix.Kill(-process.Process.Pid, unix.SIGKILL) }
	output, err := process.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, output)
	}
	return string(output)
}
