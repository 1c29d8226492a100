package wire_test

import (
	"context"
	"testing"

	"hragree/engine/casetest"
	"hragree/engine/wire"
)

func call(operation, request string, buffers [][]byte) string {
	return string(wire.Call(context.Background(), wire.Request{Operation: operation, JSON: request, Buffers: buffers}).JSON)
}

func TestSharedCases(t *testing.T) { casetest.RunAll(t, "../..", call) }
