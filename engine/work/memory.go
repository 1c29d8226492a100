package work

// Table makes a slice that will be read before it is written. Fresh memory is mapped twice in that
// order, and the second time stops every core, so it is written once here.
func Table[T any](size int) []T {
	table := make([]T, size)
	clear(table)
	return table
}
