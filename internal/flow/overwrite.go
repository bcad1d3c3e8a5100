package flow

import (
	"go/token"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file lets code that is not followed write through the pointers that it is given.

// cause returns the unknown value whose parts take the place of what is overwritten.
func (m *machine) cause(open bool, at value.Origin) *value.Atom {
	a := m.heap.Unknown(ir.Invalid, at)
	a.Opaque.Open = open
	return a
}

// overwrite lets unknown code write through the pointers in v.
func (m *machine) overwrite(v value.Value, at value.Origin, clientsToo bool) {
	if v.Any(func(a *value.Atom) bool {
		return a.Kind == value.Pointer || a.Kind == value.List || a.Kind == value.Map
	}) {
		m.overwriteWith(v, m.cause(false, at), clientsToo, 0)
	}
}

func (m *machine) overwriteWith(v value.Value, cause *value.Atom, clientsToo bool, depth int) {
	for _, a := range v {
		switch {
		case depth > 4:
		case a.Kind == value.Pointer:
			m.overwriteCell(a.Cell, value.Of(cause.Retyped(a.Cell.Type)), clientsToo, depth)
		case a.Kind == value.List:
			for i, e := range a.Elems {
				m.overwriteWith(e.Cell.Value(), m.heap.Part(cause, string(rune(i)), ir.Invalid), clientsToo, depth+1)
			}
		case a.Kind == value.Map && clientsToo && m.index.clients[a.Type.Pkg] != nil:
			m.forgetEntries(a.Object, cause)
		}
	}
}

// overwriteCell replaces what a cell holds by a run-time value. A value that was
// put there beforehand stays as the default, as when a file is decoded over defaults.
func (m *machine) overwriteCell(cell *value.Cell, replacement value.Value, clientsToo bool, depth int) {
	old, unknown := cell.Value(), replacement[len(replacement)-1].Atom
	if cell.Sym != nil && m.index.clients[cell.Sym.Pkg] != nil && len(old) > 0 && old[0].Kind != value.Struct {
		if !(cell.Sym.Name == "Topic" && !old[0].IsZero()) {
			m.heap.Store(cell, replacement)
		}
		return
	}
	for _, a := range old {
		switch {
		case a.Kind == value.Struct:
			m.overwriteObject(a.Object, unknown, clientsToo, depth)
		case a.Kind == value.Map && m.index.clients[a.Type.Pkg] == nil:
			m.heap.Store(a.Object.Rest, value.Of(unknown))
		default:
			m.overwriteWith(value.Value{a}, unknown, clientsToo && a.Kind == value.Map, depth+1)
		}
	}
	switch {
	case len(old) == 0 || old.All((*value.Atom).IsZero):
		m.heap.Store(cell, replacement)
	case old.Any(isConst) && !old.Any(func(a *value.Atom) bool { return a.Kind == value.Unknown }):
		m.heap.Store(cell, m.withDefault(unknown, old, value.Implied))
	}
}

func (m *machine) overwriteObject(o *value.Object, whole *value.Atom, clientsToo bool, depth int) {
	isClient := m.index.clients[o.Type.Pkg] != nil
	if depth > 4 || isClient && (!clientsToo || o.Handle != nil && depth > 0) {
		return
	}
	m.heap.Store(o.Rest, value.Of(whole))
	for _, e := range o.Entries {
		switch {
		case isClient && e.Cell.Sym == nil: // a default that the client has put there
			e.Cell.Sym = &ir.Symbol{Ref: ir.Ref{Pkg: o.Type.Pkg, Name: e.Name}}
		case e.Cell.Sym == nil || !token.IsExported(e.Name) && m.index.packages[o.Type.Pkg] != nil && !e.Cell.Value().All((*value.Atom).IsZero):
			continue
		}
		m.overwriteCell(e.Cell, m.unknownField(whole, e.Cell.Sym, e.Cell.Type), clientsToo && isClient, depth+1)
	}
}
