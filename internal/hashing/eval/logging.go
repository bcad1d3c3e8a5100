package eval

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
)

// Logs and metrics hang on levels and sinks that are not known, and must not make a partition unknown too.

// observes reports whether the call is of a library's function for logs or metrics, and returns.
func observes(call *ir.Node) bool {
	callee := call.Callee()
	if callee.Sym == nil || len(callee.Type.Params) > 0 && slices.Contains(callee.Type.Params[0].Methods, "Write") { // it may print into a hasher
		return false
	}
	traits := known.Of(callee.Sym.Ref)
	return traits.Has(known.Observes) && !traits.Has(known.Exits)
}

// prints reports whether the call is of a function that takes any number of anything and has no results, as
// a program's own loggers do. One that ends the process is left out where that is known.
func prints(call *ir.Node) bool {
	callee := call.Callee()
	params := callee.Type.Params
	if len(params) == 0 || len(callee.Type.Results) > 0 || callee.Sym != nil && known.Of(callee.Sym.Ref).Has(known.Exits) {
		return false
	}
	last := params[len(params)-1]
	return last.Kind == reflect.Slice && last.Elem.Kind == reflect.Interface && len(last.Elem.Methods) == 0
}

// logs reports whether the call only logs or counts, and if so has made as much of it as can be evaluated.
func (m *Machine) logs(f *frame, call *ir.Node) bool {
	if call.Callee().Type.Kind == reflect.Func && len(call.Callee().Type.Results) == 0 && observes(call) {
		return true
	}
	if !prints(call) {
		return false
	}
	failure := m.try(func() {
		operands := m.operands(f, call)
		if fn, ok := operands[0].ref.(*function); ok && fn.body != nil {
			m.call(f, call, operands)
		}
	})
	if failure != nil && failure.Kind != Undecided {
		panic(failure)
	}
	return true
}

// onlyObserves reports whether the statement does nothing but log and count, so that it need not be decided.
func (m *Machine) onlyObserves(f *frame, n *ir.Node) bool {
	if n == nil {
		return true
	}
	m.Spend(4)
	switch n.Op {
	case ir.Block:
		return !slices.ContainsFunc(n.Statements(), func(statement *ir.Node) bool { return !m.onlyObserves(f, statement) })
	case ir.If:
		return m.onlyObserves(f, n.Body()) && m.onlyObserves(f, n.Else())
	case ir.Call:
		return observes(n) || prints(n) || m.isUnknownHook(f, n)
	}
	return false
}

// isUnknownHook reports whether the call is of an unknown function or interface, and hands it nothing to change.
func (m *Machine) isUnknownHook(f *frame, call *ir.Node) (is bool) {
	hook := call.Callee()
	if hook.Op == ir.Dynamic {
		hook = hook.Operand()
	}
	changeable := func(arg *ir.Node) bool { return !arg.Type.IsInteger() && arg.Type.Kind != reflect.String }
	if root := rootOf(hook); root.Op != ir.Local && root.Op != ir.Global || slices.ContainsFunc(call.Args(), changeable) {
		return false
	}
	m.try(func() { is = !m.eval(f, hook).Known() })
	return is
}
