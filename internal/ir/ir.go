// Package ir is the summary of a package: its functions as small typed trees
// that refer to everything else by name. Unlike syntax trees and go/types
// objects, a summary stands alone, so it can travel in an analysis fact.
//
// Package lower makes summaries. Package flow runs them on abstract values,
// and the partitioner evaluator runs them on concrete ones.
package ir

import (
	"reflect"
	"strings"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Func is a function, a method, a function literal or a variable initializer.
type Func struct {
	Pkg  string
	Name string          // "F" or "T.M"; a literal has the name of the function around it
	At   source.Position // from the func keyword to the end of the signature
	Type *Type           // the signature, without the receiver

	Recv       *Type    // nil unless it is a method
	Params     []*Node  // Local nodes, the receiver first
	Results    []*Node  // Local nodes, named or not
	Free       []int    // of a literal: the slots that hold the Kids of its Closure node
	Slots      int      // the number of local variables
	TypeParams []string // the function's, or its receiver's
	Variadic   bool
	Literal    bool
	Sets       []string // of a variable initializer: the variables' names

	Body *Node
}

// Position returns the place of n, a node of f.
func (f *Func) Position(n *Node) source.Position {
	at := f.At
	at.Line, at.Column, at.Extent = int(n.Line), int(n.Column), n.Extent
	return at
}

// TypeDecl is a named type that a package declares.
type TypeDecl struct {
	Type      *Type
	Methods   []string // those that it declares, sorted
	ByPointer []string // those of them with a pointer receiver
	Fields    []string // the names of its fields
	Embeds    []string // those of them that are embedded
	Promoted  []Promotion
	// Constants is the number of constants of this type that the package declares.
	Constants int
}

// Promotion says that a struct has a method through an embedded field.
type Promotion struct {
	Method string
	Field  *Node // a Field node without Kids
}

// Type is a Go type. Struct fields are not listed: each Field node brings its own type.
type Type struct {
	Kind reflect.Kind // of the underlying type; Invalid for a type parameter, a tuple or a type error
	Pkg  string       // of a named type
	Name string       // of a named type, without type arguments, or of a type parameter
	Args []*Type      // the type arguments of a named type
	Elem *Type        // of an array, channel, map, pointer or slice
	Key  *Type        // of a map
	Len  int64        // of an array

	Params  []*Type  // of a function
	Results []*Type  // of a function, or the members of a tuple
	Methods []string // of an interface, sorted
}

// Invalid stands for a type that could not be determined.
var Invalid = &Type{}

// Deref returns the type that t points to, or t itself if it is no pointer.
func (t *Type) Deref() *Type {
	if t.Kind == reflect.Pointer {
		return t.Elem
	}
	return t
}

// Ref returns the name of t, which is zero unless t is a named type.
func (t *Type) Ref() Ref { return Ref{t.Pkg, t.Name} }

// IsInteger reports whether t is an integer type, signed or not.
func (t *Type) IsInteger() bool { return reflect.Int <= t.Kind && t.Kind <= reflect.Uintptr }

// IsBytes reports whether t is a slice of bytes.
func (t *Type) IsBytes() bool { return t.Kind == reflect.Slice && t.Elem.Kind == reflect.Uint8 }

// IsError reports whether t is the predeclared error type.
func (t *Type) IsError() bool { return t.Pkg == "" && t.Name == "error" }

// Ref is the name of something declared at package level. A method is named "T.M".
type Ref struct{ Pkg, Name string }

func (r Ref) String() string { return r.Pkg + "." + r.Name }

// Base returns the name without a receiver type.
func (r Ref) Base() string { return r.Name[strings.LastIndexByte(r.Name, '.')+1:] }

// Symbol is a variable, constant, field, function or method that a node mentions.
type Symbol struct {
	Ref                  // Pkg is empty for a local variable; a field's Name is unqualified
	Decl source.Position // of a variable, constant or field that can hold a topic; file and line only
	Tag  string          // of a field
}
