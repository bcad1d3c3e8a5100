package stdlib

import (
	"reflect"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Callable is the state of a function value that a library has made.
type Callable interface {
	Call(at value.Origin, t *ir.Type) []value.Value
}

// synchronise handles the run-once helpers and the Map of package sync.
func (l *Library) synchronise(c Call) ([]value.Value, bool) {
	switch c.Func.Name {
	case "Once.Do":
		l.host.Once(func() { l.host.Call(c.Args[0], nil, c.At, ir.Invalid) })
		return nil, true
	case "Map.Load":
		v, ok := l.host.Lookup(value.Value{c.Recv}, c.Args[0], c.At)
		return []value.Value{v, ok}, true
	case "Map.Store", "Map.LoadOrStore":
		v := c.Args[1]
		l.host.Callback(v, c.At)                                       // its other methods may hand the value to anybody
		if c.Func.Base() == "LoadOrStore" && value.IsText(v[0].Type) { // an object that is there already is taken to be like the new one
			v = value.Of(l.Derive(c.Args[0], v[0].Type, c.At))
		}
		l.host.Put(value.Value{c.Recv}, c.Args[0], v, c.At)
		return []value.Value{v, l.Unknown(value.BoolType, c.At)}, true
	case "Map.Swap", "Map.CompareAndSwap":
		l.host.Put(value.Value{c.Recv}, c.Args[0], l.Unknown(ir.Invalid, c.At), c.At)
	case "OnceValue", "OnceValues", "OnceFunc":
		return []value.Value{l.handle(&memoized{library: l, fn: c.Args[0]}, c.result(), c.At)}, true
	}
	return nil, false
}

// handle returns an unknown value, never nil, that carries the state of a model.
func (l *Library) handle(state any, t *ir.Type, at value.Origin) value.Value {
	a := l.Heap.Unknown(t, at)
	a.Opaque.NonNil, a.Opaque.Handle = true, state
	return value.Of(a)
}

// memoized is the state of a function made by sync.OnceValue.
type memoized struct {
	library *Library
	fn      value.Value
	results []value.Value
}

func (m *memoized) Call(at value.Origin, t *ir.Type) []value.Value {
	if l := m.library; m.results == nil {
		l.host.Once(func() { m.results = l.Complete(l.host.Call(m.fn, nil, at, t), t, at) })
	}
	return m.results
}

// atomic handles atomic.Pointer and atomic.Value, as structs with one field.
func (l *Library) atomic(c Call) ([]value.Value, bool) {
	const content = "v"
	if !hasPrefix(c.Func.Name, "Pointer.", "Value.") {
		return nil, false
	}
	box, results := value.Value{c.Recv}, l.Unknowns(c.Type, c.At)
	old := l.host.Peek(box, content).Map(func(a value.Alt) *value.Atom {
		if a.Type.Kind == reflect.Invalid {
			return a.Retyped(c.result())
		}
		return a.Atom
	})
	if c.Func.Base() == "CompareAndSwap" && c.Args[0].All(calc.IsNil) && old.All(func(a *value.Atom) bool { return a.Kind != value.Nil && a.Kind != value.Unknown }) {
		return results, true
	}
	if t := c.result(); t.Kind == reflect.Pointer && value.IsText(t.Elem) { // Peek has gone through it
		old = value.Of(calc.PointerTo(l.Heap.NewCell(t.Elem, old), c.At))
	}
	switch c.Func.Base() {
	case "Load":
		return []value.Value{old}, true
	case "Swap":
		results[0] = old
	}
	l.host.Put(box, client.Text(content), c.Args[len(c.Args)-1], value.Origin{})
	return results, true
}
