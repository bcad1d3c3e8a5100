package eval

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// typeArguments maps the names of a generic function's type parameters to their types.
// Those of a generic receiver are not in the summary, and stay unresolved.
type typeArguments map[string]*ir.Type

func (args typeArguments) resolve(t *ir.Type) *ir.Type {
	switch {
	case args == nil || t == nil:
		return t
	case t.Kind == reflect.Invalid:
		return cmp.Or(args[t.Name], t)
	case t.Name == "" && t.Elem != nil:
		resolved := *t
		resolved.Elem, resolved.Key = args.resolve(t.Elem), args.resolve(t.Key)
		return &resolved
	}
	return t
}

func (w *World) canonical(name ir.Ref) ir.Ref {
	name.Pkg = cmp.Or(w.aliases[name.Pkg], name.Pkg)
	return name
}

// identical compares types as far as a summary describes them.
func (w *World) identical(a, b *ir.Type) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.Kind != b.Kind:
		return false
	case a.Name != "" || b.Name != "":
		return w.canonical(a.Ref()) == w.canonical(b.Ref())
	}
	return a.Len == b.Len && w.identical(a.Elem, b.Elem) && w.identical(a.Key, b.Key) &&
		slices.EqualFunc(a.Params, b.Params, w.identical) && slices.EqualFunc(a.Results, b.Results, w.identical)
}

// is tells whether the interface value v holds a t.
func (m *Machine) is(v Value, t *ir.Type) Value {
	switch {
	case !v.Known():
		return v
	case v.Type == nil:
		return Bool(false)
	case t.Kind == reflect.Invalid:
		return Unknown("a type parameter")
	case t.Kind != reflect.Interface && v.Type == objectType && m.world.prog.TypeDecl(t.Deref().Ref()) == nil && t.Kind == reflect.Pointer:
		return Unknown("the type of a library's object")
	case t.Kind != reflect.Interface:
		return Bool(m.world.identical(v.Type, t))
	}
	for _, name := range t.Methods {
		if !m.HasMethod(v, name) {
			return Bool(false)
		}
	}
	return Bool(true)
}

// HasMethod reports whether the method is in the method set of v, as far as it is known.
func (m *Machine) HasMethod(v Value, name string) bool {
	if m.Need(v).Type == nil {
		return false
	}
	if o, ok := v.ref.(*object); ok && o.methods[name] != nil {
		return true
	}
	if m.world.natives(m.world.canonical(methodRef(v.Type, name))) != nil {
		return true
	}
	body, embedded := m.world.prog.Method(v.Type, name)
	if embedded != nil && v.Kind() != reflect.Pointer && embedded.Type.Kind != reflect.Interface {
		m.Spend(1)
		return m.HasMethod(Value{Type: embedded.Type}, name)
	}
	return embedded != nil || body != nil && (v.Kind() == reflect.Pointer || body.Recv.Kind != reflect.Pointer)
}

func methodRef(t *ir.Type, name string) ir.Ref {
	return ir.Ref{Pkg: t.Deref().Pkg, Name: t.Deref().Name + "." + name}
}

func isSigned(kind reflect.Kind) bool { return reflect.Int <= kind && kind <= reflect.Int64 }

func isInteger(kind reflect.Kind) bool { return reflect.Int <= kind && kind <= reflect.Uintptr }

func isFloat(kind reflect.Kind) bool { return kind == reflect.Float32 || kind == reflect.Float64 }
