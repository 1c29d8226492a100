package fault

import "fmt"

// Arguments of these types say where in the data an error is, for a caller that read it from a file.
type (
	// Table is the argument that holds the table, where a call has two.
	Table string
	// Row counts a table's rows from 1.
	Row int
	// Column is a column's name.
	Column string
	// Label is a label at fault, wherever it stands.
	Label string
	// Labels are several of them.
	Labels []string
)

func (c Column) String() string { return Quote(string(c)) }
func (l Labels) String() string { return List(l) }

// Reword formats the message again, with each of its arguments passed through replace, in order.
func (e *Error) Reword(replace func(argument any) any) string {
	if e.format == "" {
		return e.Message
	}
	args := make([]any, len(e.args))
	for i, argument := range e.args {
		args[i] = replace(argument)
	}
	return fmt.Sprintf(e.format, args...)
}
