package model

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Wrapper is a library in another module that makes a producer or a message for the user.
type Wrapper struct {
	Package string // the import path of the part that does
	// Chosen is where the user makes the object that makes a message, such as a marshaler, if they do.
	Chosen source.Position
	// Levers are its means for the user to change what it makes.
	Levers []Lever
}

// Lever is a place where a wrapper takes one aspect of a producer or a message from its user.
type Lever struct {
	Aspect Aspect
	Name   string // of the exported function, field or variable, if one stands out
	At     source.Position
	// IsOption means that Name is a type of function, of which the user can write one to change any aspect.
	IsOption bool
}

// Aspect is something that a user may want to change.
type Aspect uint8

// The aspects.
const (
	Partitioning Aspect = iota + 1
	Idempotence
	Acknowledgement
	Batching
	Reporting // of the results of asynchronous sends
	Keying
)

// Lever returns the means to change an aspect, and whether there is one.
func (w *Wrapper) Lever(aspect Aspect) (Lever, bool) {
	if i := slices.IndexFunc(w.Levers, func(l Lever) bool { return l.Aspect == aspect }); i >= 0 {
		return w.Levers[i], true
	}
	return Lever{}, false
}
