package flow

import (
	"go/token"
	"reflect"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file lets code that is not followed write through the pointers that it is given.

// overwriting is such a write.
type overwriting struct {
	whole      *value.Atom // the unknown value whose parts take the place of what is there
	clientsToo bool        // it can change a client's structs
}

// Decode implements stdlib.Host.
func (m *machine) Decode(v value.Value, from *value.Atom) { m.overwrite(v, overwriting{from, true}, 0) }

// maySetReceiver allows for a method that sets the number, string or array which it is called on, as acks.UnmarshalText(text) does.
func (m *machine) maySetReceiver(receiver value.Alt, at value.Origin) {
	if receiver.Atom != nil && receiver.Kind == value.Pointer && (receiver.Cell.Value().All(calc.IsConst) || receiver.Cell.Value().All((*value.Atom).IsZeroArray)) {
		m.Decode(value.Value{receiver}, m.Heap.Unknown(ir.Invalid, at))
	}
}

// overwrite applies w to all that v points to. Depth counts the fields and elements on the way.
func (m *machine) overwrite(v value.Value, w overwriting, depth int) {
	if depth == 0 && w.clientsToo {
		m.noteReplacement(v)
	}
	for _, a := range v {
		switch {
		case depth >= maxReach:
		case a.Kind == value.Pointer:
			m.overwriteCell(a.Cell, value.Of(w.whole.Retyped(a.Cell.Type)), w.clientsToo, depth)
		case a.Kind == value.List:
			for i, e := range a.Elems {
				m.overwrite(e.Cell.Value(), overwriting{m.Heap.Part(w.whole, strconv.Itoa(i), ir.Invalid), w.clientsToo}, depth+1)
			}
		case a.Kind == value.Map && w.clientsToo && m.graph.Client(a.Type.Pkg) != nil:
			m.forgetEntries(a.Object, w.whole)
		}
	}
}

// overwriteCell replaces what a cell holds by a run-time value. A value that was
// put there beforehand stays as the default, as when a file is decoded over defaults.
func (m *machine) overwriteCell(cell *value.Cell, replacement value.Value, clientsToo bool, depth int) {
	old, unknown := cell.Value(), replacement[len(replacement)-1].Atom
	if cell.Sym != nil && m.graph.Client(cell.Sym.Pkg) != nil && len(old) > 0 && old[0].Kind != value.Struct {
		if cell.Sym.Name != "Topic" || old[0].IsZero() { // a topic that has been set is taken to stay
			m.Store(cell, replacement)
		}
		return
	}
	for _, a := range old {
		switch {
		case a.Kind == value.Struct:
			m.overwriteObject(a.Object, unknown, clientsToo, depth)
		case a.Kind == value.Map && m.graph.Client(a.Type.Pkg) == nil:
			m.Store(a.Object.Rest, value.Of(unknown))
		default:
			m.overwrite(value.Value{a}, overwriting{unknown, clientsToo}, depth+1)
		}
	}
	switch {
	case len(old) == 0 || old.All((*value.Atom).IsZero) || old.All((*value.Atom).IsZeroArray) || clientsToo && old.All(isLibraryStruct):
		m.Store(cell, replacement)
	case old.Any(calc.IsConst) && !old.Any(func(a *value.Atom) bool { return a.Kind == value.Unknown }):
		m.Store(cell, m.WithDefault(unknown, old, value.Implied))
	}
}

// isLibraryStruct reports whether a is a struct that a library has returned, and of which no field has been touched.
func isLibraryStruct(a *value.Atom) bool { return a.CallName() != "" && a.Type.Kind == reflect.Struct }

func (m *machine) overwriteObject(o *value.Object, whole *value.Atom, clientsToo bool, depth int) {
	isClient := m.graph.Client(o.Type.Pkg) != nil
	if depth >= maxReach || isClient && !clientsToo {
		return
	}
	// A struct that the client keeps state for, such as a producer, only changes if it is the argument itself, and the callee is unknown or decodes.
	if isClient && o.Handle != nil && (depth > 0 || !whole.Opaque.Open && len(whole.Opaque.Questions) == 0 && !m.decodes(whole)) {
		return
	}
	m.Store(o.Rest, value.Of(whole))
	for _, e := range o.Entries {
		switch {
		case isClient && e.Cell.Sym == nil: // a default that the client has put there
			e.Cell.Sym = &ir.Symbol{Ref: ir.Ref{Pkg: o.Type.Pkg, Name: e.Name}}
		case e.Cell.Sym == nil || !token.IsExported(e.Name) && m.graph.Followable(o.Type.Pkg) && !e.Cell.Value().All((*value.Atom).IsZero):
			continue
		}
		m.overwriteCell(e.Cell, m.unknownField(whole, e.Cell.Sym, e.Cell.Type), clientsToo, depth+1)
	}
}

// decodes reports whether an unknown value comes from a call that is known to fill in what it is given.
// Any other library that is given a producer is taken only to keep it, as a cache does.
func (m *machine) decodes(whole *value.Atom) bool {
	fn := callgraph.Called(whole.Origin.Node)
	return fn == ir.Ref{} || m.graph.Followable(fn.Pkg) || known.Of(fn).Has(known.Decodes)
}
