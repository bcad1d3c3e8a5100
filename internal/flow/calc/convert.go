package calc

import (
	"reflect"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Convert returns v as a value of type t.
func (c *Calc) Convert(v value.Value, t *ir.Type, at value.Origin) value.Value {
	if t.Kind == reflect.Interface || t.Kind == reflect.Invalid {
		return v
	}
	return v.Map(func(a value.Alt) *value.Atom {
		out := a.Retyped(t)
		switch {
		case a.Kind == value.Nil && t.Kind == reflect.String:
			out.Kind = value.Const
		case a.Kind == value.Nil && t.Kind == reflect.Slice && !t.IsBytes():
			out.Kind = value.List
		case a.Kind == value.Const && (value.IsText(t) != value.IsText(a.Type) || !value.IsText(t) && !t.IsInteger() && t.Kind != reflect.Bool):
			return c.Derive(value.Value{a}, t, at)
		case a.Kind == value.Unknown && a.Opaque.Few == 0:
			a.Opaque.Few = c.Few(a.Type)
		}
		return out
	})
}

// Assigned returns v as something of type t holds it: a function takes on the name of the type, and so its methods.
func Assigned(v value.Value, t *ir.Type) value.Value {
	if t.Kind != reflect.Func || t.Name == "" {
		return v
	}
	return v.Map(func(a value.Alt) *value.Atom {
		if a.Kind != value.Func || a.Type.Name != "" {
			return a.Atom
		}
		return a.Retyped(t)
	})
}

// MaxEnumeration is the most constants that count as an enumeration, and not as real keys.
const MaxEnumeration = 9

// Few returns how many values a type has, if it is a boolean or a small enumeration, and otherwise 0.
func (c *Calc) Few(t *ir.Type) int {
	if t.Kind == reflect.Bool {
		return 2
	}
	if t.Kind != reflect.String && !t.IsInteger() {
		return 0
	}
	if decl := c.Graph.Declaration(t); decl != nil && 1 < decl.Constants && decl.Constants <= MaxEnumeration {
		return max(decl.Constants, 3) // two would read as a boolean
	}
	return 0
}

// Assert returns v as a t, and the condition that it is one.
func (c *Calc) Assert(v value.Value, t *ir.Type, at value.Origin) (asserted, ok value.Value) {
	for _, a := range v {
		dynamic := a.Type
		matches, known := false, dynamic.Kind != reflect.Interface && dynamic.Kind != reflect.Invalid && t.Kind != reflect.Invalid
		switch {
		case a.Kind == value.Nil && !known:
			known = true
		case t.Kind == reflect.Interface:
			matches = c.Graph.Implements(dynamic, t) && !(a.Kind == value.Struct && c.Graph.NeedsPointer(dynamic, t))
			known = known && (matches || c.Graph.Followable(dynamic.Deref().Pkg))
		default:
			matches = dynamic.Kind == t.Kind && callgraph.MayBeIdentical(dynamic, t)
		}
		answer := value.Of(value.Bool(matches, at))
		if !known {
			subject := a.Atom
			if a.Kind != value.Unknown {
				subject = c.Heap.Unknown(t, at)
			} else if t.Kind != reflect.Interface {
				a.Atom = a.Retyped(t)
			}
			answer = value.Answer(c.Heap.Ask(subject, "is "+t.Kind.String()+callgraph.ElementName(&ir.Type{Elem: t}).String(), false, value.NoDefault), at)
		}
		if ok = append(ok, answer.Under(a.When)...); matches || !known {
			asserted = append(asserted, a)
		}
	}
	return asserted, c.OrUnknown(ok, value.BoolType, at)
}
