package eval

import (
	"path"
	"strings"

	"golang.org/x/mod/module"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
)

// unmodelled stands for a call of code that has neither a summary nor a native.
// Unless it only logs or counts, it may change whatever its arguments reach.
func (m *Machine) unmodelled(name ir.Ref, args []Value) Value {
	m.Spend(20)
	traits := known.Of(name)
	if traits.Has(known.Exits) {
		m.Panic("it ends the process")
	}
	result := Unknown("the result of " + path.Base(name.String()))
	if name.Pkg == "" && len(args) > 0 {
		result = Derive(Value{}, args[0], Unknown("the method "+name.Base()))
	}
	for _, arg := range args {
		result = result.With(arg.Marks)
	}
	if traits.Has(known.Hashes) {
		library, _, _ := module.SplitPathVersion(name.Pkg)
		m.foreignHash, result = strings.TrimPrefix(path.Base(library), "go-"), result.With(FromHash)
	}
	if result.Marks&FromHash != 0 && result.Marks&FromKey != 0 && m.Trace.Hash == "" {
		m.Trace.Hash = m.foreignHash
	}
	if !traits.Has(known.Observes) {
		m.forget(result, args...)
	}
	return result
}

// forget makes unknown all that can be changed through the values. It returns origin, which is unknown.
func (m *Machine) forget(origin Value, values ...Value) Value {
	origin.Type = nil
	var pending []*Value
	seen := map[*Value]bool{}
	// An argument is a copy, so its own fields cannot change: only what they refer to.
	var parts func(v Value, change bool)
	visit := func(cell *Value, change bool) {
		m.Spend(4)
		if !change {
			parts(*cell, false)
		} else if !seen[cell] {
			seen[cell], pending = true, append(pending, cell)
		}
	}
	parts = func(v Value, change bool) {
		switch ref := v.ref.(type) {
		case *Value:
			visit(ref, true)
		case []Value:
			for i := range ref {
				visit(&ref[i], true)
			}
		case array:
			for i := range ref {
				visit(&ref[i], change)
			}
		case *record:
			if change {
				ref.rest = origin
			}
			for _, f := range ref.fields {
				visit(f.cell, change)
			}
		case *table:
			if ref.lost.Known() {
				ref.lost = origin
				for _, e := range ref.entries {
					visit(&e.value, true)
				}
			}
		case *function:
			for _, cell := range ref.free {
				visit(cell, true)
			}
			for i := range ref.receiver {
				visit(&ref.receiver[i], false)
			}
		case *object:
			if ref.state != nil {
				visit(ref.state, true)
			}
		}
	}
	for _, v := range values {
		parts(v, false)
	}
	for len(pending) > 0 {
		cell := pending[0]
		pending = pending[1:]
		parts(*cell, true)
		switch cell.ref.(type) {
		case array, *record:
		default:
			*cell = origin.With(cell.Marks)
		}
	}
	return origin
}
