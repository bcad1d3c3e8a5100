package flow

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// keepSingletons prepares for another call of a function that sets a package variable up on first use:
//
//	if producer == nil { producer = connect() }
//
// It drops nil from the variable, so that the call does not make a second producer. As the
// function takes no data, it would make the same thing whichever call came first.
func (m *machine) keepSingletons(fn *ir.Func) {
	variables, ok := m.singletons[fn]
	if !ok {
		variables = singletonsOf(fn)
		m.singletons[fn] = variables
	}
	for _, variable := range variables {
		cell := m.globals[variable]
		if cell == nil {
			continue
		}
		made := slices.Clone(cell.Value().Where(func(a value.Alt) bool { return a.Kind != value.Nil }))
		if len(made) == 1 {
			made[0].When = nil
		}
		if len(made) > 0 {
			m.Heap.Store(cell, made)
		}
	}
}

// singletonsOf returns the package variables that fn both compares with nil and gives another value.
func singletonsOf(fn *ir.Func) (variables []ir.Ref) {
	if slices.ContainsFunc(fn.Type.Params, isData) {
		return nil
	}
	tested := map[ir.Ref]bool{}
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		if n.Op == ir.Binary && n.Left().Op == ir.Global && n.Right().Op == ir.Zero {
			tested[n.Left().Sym.Ref] = true
		}
		for _, target := range n.Targets() {
			if target.Op == ir.Global && tested[target.Sym.Ref] && n.Op == ir.Assign && n.Values()[0].Op != ir.Zero {
				variables = append(variables, target.Sym.Ref)
			}
		}
		return true
	})
	return variables
}
