package flow

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file keeps a function that sets a package variable up on first use from doing so at each of its calls:
//
//	if producer == nil { producer = connect() }
//
// After a call that only some paths make, the variable may still be nil, and the next call would make a second producer.

// setUp is a call that has left a variable set. Another with like inputs would make the same thing, whichever came first.
type setUp struct {
	fn       *ir.Func
	variable ir.Ref
	inputs   uint64
}

// possibleSetUps returns what a call may set up.
func (m *machine) possibleSetUps(fn *ir.Func, args []value.Value) (calls []setUp) {
	variables, ok := m.singletons[fn]
	if !ok {
		variables = singletonsOf(fn)
		m.singletons[fn] = variables
	}
	for _, variable := range variables {
		call := setUp{fn: fn, variable: variable}
		for _, arg := range args {
			if !arg.All(func(a *value.Atom) bool { return a.Type.Pkg == "context" }) {
				call.inputs = calc.Mix(call.inputs, calc.Shape(arg))
			}
		}
		calls = append(calls, call)
	}
	return calls
}

// keepSingletons drops nil from the variables that a like call has set up before.
func (m *machine) keepSingletons(calls []setUp) {
	for _, call := range calls {
		if !m.setUps[call] {
			continue
		}
		cell := m.globals[call.variable]
		made := slices.Clone(cell.Value().Where(func(a value.Alt) bool { return a.Kind != value.Nil }))
		if len(made) == 1 {
			made[0].When = nil
		}
		if len(made) > 0 {
			m.Heap.Store(cell, made)
		}
	}
}

// noteSingletons records the variables that a call has left set on every path. For a variable
// that holds a producer one path is enough: where it is still nil, nothing can be sent.
func (m *machine) noteSingletons(calls []setUp) {
	for _, call := range calls {
		cell := m.globals[call.variable]
		if cell == nil || m.setUps[call] {
			continue
		}
		m.setUps[call] = !cell.Value().Any(calc.IsNil)
		m.eachProducer(cell.Value(), func(*describe.Producer) { m.setUps[call] = true })
	}
}

// singletonsOf returns the package variables that fn both compares with nil and gives another value.
func singletonsOf(fn *ir.Func) (variables []ir.Ref) {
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
