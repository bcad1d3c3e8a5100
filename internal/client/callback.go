package client

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// IgnoresError reports whether a callback is nil, or never looks at its last parameter.
func IgnoresError(callback *value.Atom) bool {
	if callback.Kind != value.Func || callback.Closure.Body == nil {
		return callback.Kind == value.Nil
	}
	fn := callback.Closure.Body
	if len(fn.Params) == 0 {
		return false
	}
	used := false
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		used = used || n.Op == ir.Local && n.Sym == fn.Params[len(fn.Params)-1].Sym
		return !used
	})
	return !used
}

// Signals reports whether a callback may wake somebody who waits for it.
func Signals(callback *value.Atom) bool {
	if callback.Kind != value.Func || callback.Closure.Body == nil {
		return callback.Kind != value.Nil
	}
	found := false
	ir.Walk(callback.Closure.Body.Body, func(n *ir.Node) bool {
		switch n.Op {
		case ir.Send:
			found = true
		case ir.Builtin:
			found = found || n.Text == "close"
		case ir.Method, ir.Dynamic: // one that is not known may do anything with an object that the sender has too
			traits := known.Of(n.Sym.Ref)
			found = found || traits.Has(known.Wakes) || traits == 0 && n.Sym.Pkg != "" && isCaptured(callback.Closure.Body, n.Operand())
		case ir.Call: // a callback of the caller's
			found = found || n.Callee().Op == ir.Local || n.Callee().Op == ir.Field
		}
		return !found
	})
	return found
}

func isCaptured(fn *ir.Func, n *ir.Node) bool {
	for n = n.Root(); n.Op == ir.Addr; {
		n = n.Operand().Root()
	}
	return n.Op == ir.Local && (slices.Contains(fn.Free, int(n.Int)) || fn.Recv != nil && n.Int == fn.Params[0].Int)
}
