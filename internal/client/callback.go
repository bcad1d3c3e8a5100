package client

import (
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
		case ir.Method, ir.Dynamic: // a method in the callback's own package may do anything
			found = found || known.Of(n.Sym.Ref).Has(known.Wakes) || n.Sym.Pkg == callback.Closure.Body.Pkg
		case ir.Call: // a callback of the caller's
			found = found || n.Callee().Op == ir.Local || n.Callee().Op == ir.Field
		}
		return !found
	})
	return found
}
