package flow

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file notes what the program's own functions may do to their arguments, for as long as they are not followed.

// lend hands arguments to code of the program's own that is not followed, and which the questions lead to. The index of writers
// knows what that may do to a field. Of anything else that it can change, only the answers can tell.
func (m *machine) lend(args []value.Value, at value.Origin, questions []value.Question) {
	for i, arg := range args {
		param := callgraph.ParameterType(at.Node, i)
		if call := at.Node; call != nil && call.Op == ir.Call && call.Callee().Op == ir.FuncRef && call.Callee().IsInstantiated() {
			param = &ir.Type{Kind: reflect.Interface} // a generic function names no field either
		}
		if isBuffer(at.Node, i) && arg.Any(calc.IsConst) {
			m.askOptionally(at, questions...)
		}
		m.Share(arg)
		m.noteHeld(arg)
		m.exposeToProgram(arg)
		value.Reach(arg, func(a *value.Atom, _ string, depth int) bool {
			if a.Kind == value.Chan || producerIn(a) != nil || known.Of(a.Type.Ref()).Has(known.Blocks) {
				m.task.Waits++ // it may block on this, or wake another goroutine by it
				m.task.Signals++
			}
			if c := a.Closure; c != nil && c.Body != nil && c.Body.Literal && m.matters(c) { // it may be called
				for _, cell := range c.Free {
					if cell.Captured || m.plan.Changes(c.Body) {
						cell.Doubts = value.Also(cell.Doubts, questions...)
					}
				}
			}
			if depth == 0 {
				m.lendDirectly(a, param, at, questions)
			}
			return depth < nearReach
		})
	}
}

func (m *machine) lendDirectly(a *value.Atom, param *ir.Type, at value.Origin, questions []value.Question) {
	doubt := func(cell *value.Cell) { cell.Doubts = value.Also(cell.Doubts, questions...) }
	switch a.Kind {
	case value.Pointer:
		for _, target := range a.Cell.Value() {
			if target.Kind != value.Struct {
				doubt(a.Cell)
				continue
			}
			if target.Object.Borrowers = value.Also(target.Object.Borrowers, questions...); isOpaque(param) {
				doubt(target.Object.Rest)
			}
		}
	case value.Map:
		if doubt(a.Object.Rest); m.holdsSought(value.Of(a)) {
			m.ask(at, questions...)
		}
	case value.List:
		for _, e := range a.Elems {
			if m.graph.ClientIn(a.Type) != nil {
				doubt(e.Cell)
			}
		}
	case value.Chan:
		a.Channel.Doubts = value.Also(a.Channel.Doubts, questions...)
	case value.Func:
		if c := a.Closure; m.isSought(a) || m.plan.Changes(c.Body) {
			m.ask(at, questions...)
		}
		m.callLater(a, handover{at: at, from: fromCaller})
	}
	if uses := cmp.Or(param.Elem, param).Methods; len(uses) > 0 && producerIn(a) != nil { // through an interface, not every use is a site
		m.askOptionally(at, questions...)
	}
	// It may pass the object on to a library, which would call the method.
	if slices.ContainsFunc(m.plan.MethodsOf(a.Type), func(fn *ir.Func) bool {
		return a.Kind != value.Unknown && slices.Contains(param.Methods, callgraph.NameOf(fn).Base()) && !m.graph.HasCallers(fn)
	}) {
		m.ask(at, questions...)
	}
}

// isBuffer reports whether an argument of a call is bytes that the caller goes on having, and not a copy of a string.
func isBuffer(call *ir.Node, i int) bool {
	return callgraph.ParameterType(call, i).IsBytes() && i < len(call.Args()) && call.Args()[i].Op != ir.Convert
}

// isOpaque reports whether a parameter of this type, or each of a variadic one's, can only be used by reflection.
func isOpaque(param *ir.Type) bool {
	return callgraph.IsAny(param) || param.Kind == reflect.Slice && callgraph.IsAny(param.Elem)
}
