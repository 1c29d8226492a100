// Capi is the engine as a shared library; scripts/build-shared.sh builds it. The public functions are
// the C files here, which make the Go runtime a safe guest before they enter goCall.
package main

/*
#cgo CFLAGS: -I${SRCDIR}/../include -Wall -Wextra -Wno-unused-parameter
#cgo linux LDFLAGS: -ldl
#cgo nocallback response_new
#cgo nocallback response_add_buffer
#include <string.h>
#include "internal.h"
*/
import "C"

import (
	"context"
	"unsafe"

	"hragree/engine"
	"hragree/engine/wire"
)

func main() {}

// heapFloor is never touched, so it takes no memory. It makes the collector wait for this much garbage:
// with a smaller heap, a call of middle size spends a fifth of its time on getting pages back from the system.
var heapFloor []byte //nolint:unused // only its size counts

func init() {
	C.restore_file_limit()
	heapFloor = make([]byte, 32<<20)
}

// goCall has no hragree_ prefix, so that it stays private and no host bypasses the C layer.
//
//export goCall
func goCall(operation, request *C.char, options *C.hragree_options, threads *C.char, call unsafe.Pointer) (response *C.char) {
	// wire.Call answers the engine's panics. This covers the lines around it.
	defer func() {
		if recover() != nil {
			response = copyOut(wire.Response{JSON: []byte(boundaryFault)})
		}
	}()
	ctx := engine.WithThreads(context.Background(), C.GoString(threads))
	ctx = engine.WithProgress(ctx, func(fraction float64) bool {
		return C.report_progress(call, C.double(fraction)) == 0
	})
	return copyOut(wire.Call(ctx, wire.Request{
		Operation:     C.GoString(operation),
		JSON:          unsafe.String((*byte)(unsafe.Pointer(request)), C.strlen(request)),
		Buffers:       borrow(unsafe.Slice(options.buffers, options.buffer_count)),
		ReturnBuffers: options.flags&C.HRAGREE_RETURN_BUFFERS != 0,
	}))
}

const boundaryFault = `{"error":{"code":"internal","message":"The call failed on its way in or out of the engine."}}`

// borrow views the host's memory without copying it.
func borrow(buffers []C.hragree_buffer) [][]byte {
	views := make([][]byte, len(buffers))
	for i, buffer := range buffers {
		views[i] = unsafe.Slice((*byte)(buffer.data), buffer.size)
	}
	return views
}

// copyOut moves a response into one C allocation, which the host releases with hragree_free.
func copyOut(response wire.Response) *C.char {
	total := 0
	for _, buffer := range response.Buffers {
		total += len(buffer)
	}
	out := C.response_new((*C.char)(unsafe.Pointer(unsafe.SliceData(response.JSON))), C.size_t(len(response.JSON)),
		C.size_t(len(response.Buffers)), C.size_t(total))
	for _, buffer := range response.Buffers {
		C.response_add_buffer(out, (*C.char)(unsafe.Pointer(unsafe.SliceData(buffer))), C.size_t(len(buffer)))
	}
	return out
}
