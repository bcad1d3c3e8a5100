package flow

import (
	"reflect"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

func (m *machine) convert(v value.Value, t *ir.Type, at value.Origin) value.Value {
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
			return m.derive(value.Value{a}, t, at)
		case a.Kind == value.Unknown && a.Opaque.Few == 0:
			a.Opaque.Few = m.few(a.Type)
		case a.Kind == value.Pointer || a.Kind == value.Struct:
			m.remember(out)
		}
		return out
	})
}

// few returns how many values a type has, if it is a boolean or a small enumeration, and otherwise 0.
func (m *machine) few(t *ir.Type) int {
	if t.Kind == reflect.Bool {
		return 2
	}
	if m.index.packages[t.Pkg] != nil {
		if decl := m.program.TypeDecl(t.Ref()); decl != nil && 1 < decl.Constants && decl.Constants < 10 {
			return max(decl.Constants, 3) // two would read as a boolean
		}
	}
	return 0
}

// assert returns v as a t, and the condition that it is one.
func (m *machine) assert(v value.Value, t *ir.Type, at value.Origin) (asserted, ok value.Value) {
	for _, a := range v {
		dynamic := a.Type
		matches, known := false, dynamic.Kind != reflect.Interface && dynamic.Kind != reflect.Invalid && t.Kind != reflect.Invalid
		switch {
		case a.Kind == value.Nil && !known:
			known = true
		case t.Kind == reflect.Interface:
			matches = m.index.implements(dynamic, t)
			known = known && (matches || m.index.packages[dynamic.Deref().Pkg] != nil)
		default:
			matches = dynamic.Kind == t.Kind && dynamic.Deref().Ref() == t.Deref().Ref()
		}
		answer := value.Of(value.Bool(matches, at))
		if !known {
			subject := a.Atom
			if a.Kind != value.Unknown {
				subject = m.heap.Unknown(t, at)
			} else if t.Kind != reflect.Interface {
				a.Atom = a.Retyped(t)
			}
			answer = value.Answer(m.heap.Ask(subject, "is "+t.Deref().Ref().String()+t.Kind.String(), false, value.NoDefault), at)
		}
		if ok = append(ok, answer.Under(a.When)...); matches || !known {
			asserted = append(asserted, a)
		}
	}
	return asserted, m.orUnknown(ok, value.BoolType, at)
}
