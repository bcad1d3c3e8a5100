// Package value holds the abstract values of the flow analysis, and the heap
// that keeps them apart along the branches of a program.
//
// A Value is a small set of alternatives. Each is an Atom, with a Guard that
// says which run-time choices lead to it and a record of where it has been.
package value

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Kind is the sort of an atom.
type Kind uint8

// The kinds of atom.
const (
	Unknown Kind = iota // Opaque
	Const               // Text for a string or bytes, otherwise Int
	Nil                 // of any type but a slice that is tracked as a List
	Pointer             // Cell
	Struct              // Object
	Map                 // Object
	List                // Elems, of a slice or array other than bytes
	Chan                // Channel
	Func                // Closure
)

// Atom is one possible value. Atoms do not change once made.
type Atom struct {
	Kind     Kind
	Implicit bool     // a zero value that nobody wrote
	Fallback bool     // the default of a flag, struct tag or the like
	Growing  bool     // a list that is appended to again and again, so that its length is not known
	Type     *ir.Type // the dynamic type, where that is known
	Origin   Origin
	Parts    Value // what it was computed from

	Text    string
	Int     int64
	Cell    *Cell
	Object  *Object
	Elems   []Elem
	Channel *Channel
	Closure *Closure
	Opaque  *Opaque
	View    *View // of bytes that point into a buffer
}

// Elem is an element of a list.
type Elem struct {
	Cell *Cell
	When Guard // it is only there if this holds
	Many bool  // it stands for any number of elements
}

// Closure is a function value.
type Closure struct {
	Body   *ir.Func   // nil if the function is not followed
	Sym    *ir.Symbol // nil for a literal
	Free   []*Cell
	Recv   Value // of a bound method
	Lookup bool  // the method is found by the dynamic type of Recv
}

// Channel holds everything that is ever sent on a channel.
type Channel struct {
	Items   []Item
	Read    bool
	Escaped bool
	Relays  bool       // a dependency sends a producer's results on it
	Doubts  []Question // lead to code that was given it and is not followed
	Holders []Question // lead to the code that uses the fields which hold it

	Size    int64  // its capacity; -1 if it is not known
	Awaited bool   // something receives from it that does not give up
	Left    Origin // a select that receives from it once, and may take another case instead, such as a timeout
}

// MayBeRead reports whether anything receives from c, or has been given it and is not followed.
func (c *Channel) MayBeRead() bool { return c.Read || c.Escaped || len(c.Doubts) > 0 }

// MayBeAbandoned reports whether c is unbuffered and all its receivers can give up, so that a sender may block for ever.
func (c *Channel) MayBeAbandoned() bool {
	return c.Left.Node != nil && !c.Awaited && !c.Escaped && len(c.Doubts) == 0
}

// Item is something sent on a channel.
type Item struct {
	Value Value
	Sent  Origin
}

// Opaque is the identity of a value that is only known at run time, and the
// little that is known of it. Conversions of the value share it.
type Opaque struct {
	ID      string // equal for values that are certainly equal
	Pattern string // of a string with constant parts; each other part is an asterisk
	Name    string // the environment variable, flag or configuration key that it is read from
	Path    string // of a field: its dotted key in a configuration file

	Questions []Question

	NonNil      bool
	Stale       bool // a doubt: it stands for what other code may have put in a cell, beside what is known to be there
	Setting     bool // the operator chooses it, and leaves it empty by default
	Optional    bool // the variadic argument of an entry point, which is empty by default
	Open        bool // a caller outside the program supplies it
	FromLibrary bool // a library passes it to a callback
	Injected    bool // a framework supplies it
	WasNil      bool // it stands for a nil that the program goes on to use, and so must set up out of sight
	FromClient  bool // a field of a message that a client has delivered
	Item        bool // it stands for each element of a collection or a channel in turn
	Few         int  // how many values it can take, if that is known and under ten
	Fresh       *Fresh
	Awaits      *Channel // it was received from this channel before anything was sent on it

	// MadeIn is where it was made. It is nil if there is no one such place, as for a parameter or a part.
	// Outside every loop and callback it is not nil, but holds a nil pointer: a scope that never recurs.
	MadeIn Scope

	// Call and Args describe the call that returned it, if that was not followed.
	Call *ir.Symbol
	Args []Value
	// Operands are all that a library computed or decoded it from. They are nil if it may hold other input, and empty if it holds none.
	Operands []Value
	// Whole is the unknown value that it is a field, an element or the pointee of.
	Whole *Atom
	// Handle points to the state that a client or a library model keeps for it.
	Handle any

	Length   *Atom              // of the result of len: the operand
	Pointee  *Cell              // made on first use
	Fields   *Object            // made on first use
	children map[string]*Opaque // by name; see Heap.Part
	tests    map[string]*Choice // by question; see Heap.Ask
}

// Scope is the loops and callbacks around some code. Whether they recur is only known once they have been run.
type Scope interface{ Recurs() bool }

// Fresh is a source of values that differ each time: a UUID, the clock, a counter.
type Fresh struct {
	What   string
	Born   int    // the heap's clock when it was made
	Shared bool   // it is used for something besides a key
	From   *Fresh // for a text such as "order-"+n, the counter n
}

// Of returns the value that is certainly a.
func Of(a *Atom) Value { return Value{{Atom: a}} }

// Bool returns a boolean constant.
func Bool(b bool, at Origin) *Atom {
	a := &Atom{Kind: Const, Type: BoolType, Origin: at}
	if b {
		a.Int = 1
	}
	return a
}

// Types for values that the analysis makes itself.
var (
	BoolType   = &ir.Type{Kind: reflect.Bool}
	IntType    = &ir.Type{Kind: reflect.Int}
	StringType = &ir.Type{Kind: reflect.String}
)

// IsText reports whether t is a string or a slice of bytes.
func IsText(t *ir.Type) bool { return t.Kind == reflect.String || t.IsBytes() }

// IsZero reports whether a is the zero value of a type without parts.
func (a *Atom) IsZero() bool {
	return a.Kind == Nil || a.Kind == Const && a.Text == "" && a.Int == 0 || a.Kind == List && len(a.Elems) == 0
}

// IsZeroArray reports whether a is an array as it was declared, which is unknown because its elements are not tracked.
func (a *Atom) IsZeroArray() bool {
	n := a.Origin.Node
	return a.Kind == Unknown && a.Type.Kind == reflect.Array && a.Opaque.Fresh == nil && n != nil && (n.Op == ir.Declare || n.Op == ir.Composite)
}

// CallName returns the name of the unfollowed call that returned a, or "".
func (a *Atom) CallName() string {
	if a.Kind != Unknown || a.Opaque.Call == nil {
		return ""
	}
	return a.Opaque.Call.Name
}

// Handle returns the state kept for a, or nil.
func (a *Atom) Handle() any {
	if a.Kind != Unknown {
		return nil
	}
	return a.Opaque.Handle
}

// Retyped returns a as a value of type t.
func (a *Atom) Retyped(t *ir.Type) *Atom {
	out := *a
	out.Type = t
	return &out
}

// same reports whether two atoms are interchangeable, their origins included.
func (a *Atom) same(b *Atom) bool {
	if a == b {
		return true
	}
	if a.Kind != b.Kind || (a.View == nil) != (b.View == nil) {
		return false
	}
	switch a.Kind {
	case Const, Nil:
		return a.Text == b.Text && a.Int == b.Int && a.Origin == b.Origin && a.Type == b.Type && len(a.Parts) == len(b.Parts)
	case Unknown:
		return a.Opaque == b.Opaque || a.Opaque.Handle != nil && a.Opaque.Handle == b.Opaque.Handle && a.Type == b.Type
	case Pointer:
		return a.Cell == b.Cell
	case Struct, Map:
		return a.Object == b.Object && a.Type == b.Type
	}
	return false
}

// alike reports whether two atoms differ in nothing that is known of them, but for their identity.
func (a *Atom) alike(b *Atom) bool {
	switch {
	case a.Kind != b.Kind || a.Kind == Const:
		return false
	case a.Kind == Pointer || a.Kind == Func || a.Kind == Struct || a.Kind == Chan: // they may hold different things
		return false
	case a.Kind == Unknown:
		return slices.Equal(a.Opaque.Questions, b.Opaque.Questions) && a.Opaque.Handle == nil && b.Opaque.Handle == nil && a.Opaque.Call == b.Opaque.Call && a.Opaque.Pattern == b.Opaque.Pattern && (!IsText(a.Type) || a.Origin.Node == b.Origin.Node)
	}
	return a.Origin.Node == b.Origin.Node
}
