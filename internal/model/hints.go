package model

import "github.com/kafkalint/kafkalint/internal/source"

// Hints is what the code around a send without a key suggests about its topic.
type Hints struct {
	// Dropped is a key that the message's maker is given, and that does not become the message's.
	Dropped Mention
	// Replication is the library by which the program reads a database's changes. It is empty if the message's value is a constant.
	Replication string
	// Events are the constants, given as arguments or in the payload, that say created, updated or deleted.
	Events []Mention
}

// Mention is a name or a text, at a place in the code.
type Mention struct {
	At   source.Position
	Text string
}
