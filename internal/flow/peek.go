package flow

import (
	"reflect"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file reads fields by name and through pointers, as clients and the models of libraries do.

// Peek implements stdlib.Host.
func (m *machine) Peek(v value.Value, path ...string) value.Value {
	for _, name := range path {
		v = m.pointees(v)
		values := make([]value.Value, len(v))
		for i, a := range v {
			values[i] = m.member(a.Atom, name).Under(a.When)
		}
		v = m.OrUnknown(m.Heap.Join(values...), ir.Invalid, v[0].Origin)
	}
	if len(path) == 0 || v.Any(pointsToText) {
		return m.pointees(v)
	}
	return v
}

// member returns the named field or entry of a struct or a map.
func (m *machine) member(of *value.Atom, name string) value.Value {
	o := m.Heap.ObjectOf(of)
	if o == nil {
		return value.Of(value.Absent)
	}
	s, t := spot{cell: o.Lookup(name), owner: o}, ir.Invalid
	if o.Type.Kind == reflect.Struct {
		s.name = ir.Ref{Pkg: o.Type.Pkg, Name: name}
		if m.graph.Client(of.Type.Pkg) != nil { // it may have been made as a type of the user's with the same fields
			s.name.Pkg = of.Type.Pkg
		}
	}
	if s.cell == nil {
		return m.observe(m.missingEntry(o, name, t).Current(), s, t, m.frame.calling)
	}
	return m.observe(m.withEarlier(s.cell), s, s.cell.Type, m.frame.calling)
}

func pointsToText(a *value.Atom) bool {
	return a.Type.Kind == reflect.Pointer && value.IsText(a.Type.Elem)
}

// pointees replaces the pointers in v by what they point to. Nil pointers beside others are dropped.
func (m *machine) pointees(v value.Value) value.Value {
	isPointer := func(a *value.Atom) bool {
		return a.Kind == value.Pointer || a.Kind == value.Unknown && a.Type.Kind == reflect.Pointer
	}
	if !v.Any(isPointer) {
		return v
	}
	var out value.Value
	for _, a := range v.Where(func(a value.Alt) bool { return a.Kind != value.Nil }) {
		if !isPointer(a.Atom) {
			out = append(out, a)
			continue
		}
		for _, target := range m.current(m.Heap.Pointee(a.Atom), m.frame.calling).Under(a.When) {
			if a.Set != nil {
				target.Set = a.Set
			}
			if a.Via != nil {
				target.Via = &value.Hop{At: a.Via.At, Prev: target.Via}
			}
			out = append(out, target)
		}
	}
	return m.OrUnknown(out, ir.Invalid, v[0].Origin)
}

// Held implements client.Host.
func (m *machine) Held(message value.Value, field string) (held value.Value) {
	for _, a := range message {
		if a.Kind == value.Pointer {
			held = append(held, m.Held(a.Cell.Value(), field)...)
		} else if a.Kind == value.Struct && a.Object.Lookup(field) != nil {
			held = append(held, a.Object.Lookup(field).Value()...)
		}
	}
	return held
}
