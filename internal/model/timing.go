package model

import "github.com/kafkalint/kafkalint/internal/source"

// Timing is how a send stands to the loops and goroutines around it.
type Timing struct {
	// OneByOne is the loop or request handler that hands the client a single message and waits for the call, if any.
	// A loop that goes by the clock does not count.
	OneByOne *Repeat
	// Fanout is set if goroutines send the items of one sequence side by side.
	Fanout *Fanout
	// Overwrite is set if the program changes the message's bytes while the client still needs them.
	Overwrite *Overwrite
}

// Fanout is a place where items that arrive in order are handed to goroutines that nothing keeps in step.
type Fanout struct {
	At     source.Position // the statement that starts the goroutines
	Loop   source.Position // the loop that takes the items
	Pool   bool            // workers share one queue; otherwise each item has a goroutine
	Stored bool            // the items are the rows of a query

	// KeyFrom holds the fields and variables from which the key is first read.
	KeyFrom []Member
}

// Member is a field with the name of the type that has it, or a variable.
type Member struct{ Owner, Name string }

// Overwrite is a change to the buffer that a message points into.
type Overwrite struct {
	At    source.Position
	Field string // of the message: Key or Value
	By    Change
	Early bool // it comes before the send; otherwise after a send that does not wait
}

// Change is what is done to a buffer.
type Change uint8

// The changes.
const (
	Rewritten Change = iota
	Emptied
	Pooled
	Returned // a Write method returns, and its caller has the bytes back
)
