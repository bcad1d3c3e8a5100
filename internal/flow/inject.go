package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file stands in for a dependency-injection framework: what one function returns, another is passed.

// provide offers a value of type t to the functions that a dependency-injection framework calls.
func (m *machine) provide(v value.Value, t *ir.Type) {
	name := t.Deref().Ref()
	if !slices.ContainsFunc(m.provided[name], func(have value.Value) bool { return have[0].Kind == value.Pointer && have[0].Cell == v[0].Cell }) {
		m.provided[name] = append(m.provided[name], v)
		m.Announce(providersOf(name))
	}
}

// inject returns what such a framework would pass for a.
func (m *machine) inject(a *value.Atom) value.Value {
	name := a.Type.Deref().Ref()
	a.Opaque.Injected = true
	if !m.graph.Followable(name.Pkg) && m.graph.Client(name.Pkg) == nil {
		return value.Of(a)
	}
	if a.Opaque.Questions = m.Pending(value.Question{About: value.Providers, Name: name}); len(a.Opaque.Questions) > 0 {
		return value.Of(a)
	}
	m.Recall(providersOf(name), a.Origin)
	candidates := slices.DeleteFunc(slices.Clone(m.provided[name]), func(v value.Value) bool {
		return a.Type.Kind != reflect.Interface && !v.Any(func(have *value.Atom) bool { return have.Type.Kind == a.Type.Kind })
	})
	if len(candidates) == 0 {
		return value.Of(a)
	}
	return m.Heap.Copy(m.guessAmong(candidates, a))
}
