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
	"hragree/engine/work"
)

func main() {}

func init() { C.restore_file_limit() }

// goCall has no hragree_ prefix, so that it stays private and no host bypasses the C layer.
//
//export goCall
func goCall(operation, request *C.char, options *C.hragree_options, threads *C.char, call unsafe.Pointer) (response *C.char) {
	// wire.Call answers the engine's panics. This covers the lines around it.
	defer func() {
		if recover() != nil {
			response = newResponse([]byte(boundaryFault), nil)
		}
	}()
	ctx := engine.WithThreads(context.Background(), C.GoString(threads))
	ctx = engine.WithProgress(ctx, func(fraction float64) bool {
		return C.report_progress(call, C.double(fraction)) == 0
	})
	asked := wire.Request{
		Operation:     C.GoString(operation),
		JSON:          unsafe.String((*byte)(unsafe.Pointer(request)), C.strlen(request)),
		Buffers:       borrow(unsafe.Slice(options.buffers, options.buffer_count)),
		ReturnBuffers: options.flags&C.HRAGREE_RETURN_BUFFERS != 0,
	}
	prepareHeap(len(asked.JSON) + sizeOf(asked.Buffers))
	return copyOut(ctx, wire.Call(ctx, asked))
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

func sizeOf(buffers [][]byte) (total int) {
	for _, buffer := range buffers {
		total += len(buffer)
	}
	return total
}

// newResponse is one C allocation, with room for the buffers, which the host releases with hragree_free.
func newResponse(json []byte, buffers [][]byte) *C.char {
	return C.response_new((*C.char)(unsafe.Pointer(unsafe.SliceData(json))), C.size_t(len(json)), C.size_t(len(buffers)), C.size_t(sizeOf(buffers)))
}

// copyOut moves large buffers on all cores, and can be cancelled: most of its time goes on getting fresh memory.
func copyOut(ctx context.Context, response wire.Response) *C.char {
	const stretch = 1 << 20
	out := newResponse(response.JSON, response.Buffers)
	var moves [][2][]byte
	for _, buffer := range response.Buffers {
		place := C.response_add_buffer(out, C.size_t(len(buffer)))
		if place == nil {
			return out // the error for too little memory
		}
		room := unsafe.Slice((*byte)(place), len(buffer))
		for ; len(buffer) > stretch; room, buffer = room[stretch:], buffer[stretch:] {
			moves = append(moves, [2][]byte{room, buffer[:stretch]})
		}
		copy(room, buffer)
	}
	if moves == nil {
		return out
	}
	if _, err := work.Run(ctx, func(job *work.Job) (struct{}, error) {
		job.Each(len(moves), stretch*len(moves)/8, func(_ *work.Job, i int) { copy(moves[i][0], moves[i][1]) })
		return struct{}{}, nil
	}); err != nil {
		C.response_free(out)
		return newResponse(wire.Failure(err).JSON, nil)
	}
	return out
}
