package work

import "golang.org/x/exp/constraints"

// These compile to no jump, so that a loop over unpredictable data counts and selects at full speed.

// OneIf is 1 or 0. Its instruction waits for its register's last value, which can chain one turn of a
// loop to the next; the functions below do not.
func OneIf[T constraints.Integer](condition bool) T {
	if condition {
		return 1
	}
	return 0
}

// NonZero is 1, or 0 for 0.
func NonZero(word uint64) int { return int((word | -word) >> 63) }

// Below is 1 if a < b, and else 0.
func Below(a, b uint32) int { return int((uint64(a) - uint64(b)) >> 63) }

// Least is min, for which the compiler makes a jump where the result indexes memory.
func Least(a, b uint32) uint32 {
	difference := int64(a) - int64(b)
	return b + uint32(difference&(difference>>63))
}
