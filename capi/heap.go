package main

import "sync"

const megabyte = 1 << 20

// heapFloor is never touched, so it takes next to no memory, but it makes the collector wait for as much
// garbage. With a smaller heap, a call of middle size spends a fifth of its time on getting pages back
// from the system. It is in pieces, since Go clears the whole of one that overlaps used memory.
var (
	heapFloor [32]*[megabyte]byte
	floorLaid sync.Once
)

// prepareHeap leaves the heap small in a process that makes only small calls.
func prepareHeap(requestBytes int) {
	if requestBytes < megabyte {
		return
	}
	floorLaid.Do(func() {
		for i := range heapFloor {
			heapFloor[i] = new([megabyte]byte)
		}
	})
}
