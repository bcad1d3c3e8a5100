package value

import (
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Frame is one call of a function, in one context.
type Frame struct {
	Func *ir.Func
	Call Origin // in the caller; zero for an entry point
	Born int    // the heap's clock when it was called
	Recv Value
	Args []Value
}

// Origin is a node as it was run in one frame. The zero value is nowhere.
type Origin struct {
	Frame *Frame
	Node  *ir.Node
}

// Position returns the place of o, which is not valid if o is nowhere.
func (o Origin) Position() source.Position {
	if o.Node == nil {
		return source.Position{}
	}
	return o.Frame.Func.Position(o.Node)
}

// Entry returns the nearest place on the way to o that is not in a dependency.
func (o Origin) Entry() Origin {
	for o.Node != nil && o.Frame.Func.At.Class == source.Dependency && o.Frame.Call.Node != nil {
		o = o.Frame.Call
	}
	return o
}

// Calls reports whether inner runs on behalf of f, at any depth.
func (f *Frame) Calls(inner *Frame) bool {
	for inner != nil {
		if inner = inner.Call.Frame; inner == f {
			return f != nil
		}
	}
	return false
}

// Hop records that a string was read from a named constant, variable or field.
type Hop struct {
	At   Origin
	Prev *Hop
}

// maxSources bounds a walk through the history of a value.
const maxSources = 64

// Sources returns a and the alternatives that it was computed from.
func (a Alt) Sources() Value {
	out := Value{a}
	for i := 0; i < len(out) && len(out) < maxSources; i++ {
		out = append(out, out[i].Parts...)
	}
	return out
}
