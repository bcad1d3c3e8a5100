package callgraph

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Source returns where fn gets the object that an expression refers to, or is part of: one of
// its Params, a captured variable or a package variable. It returns nil if fn makes the object itself.
func Source(fn *ir.Func, n *ir.Node) *ir.Node {
	t := tracer{fn, map[int64]bool{}}
	return t.source(n)
}

// isGetter reports whether fn may return an object that it has not made itself.
func isGetter(fn *ir.Func) (found bool) {
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		found = found || n.Op == ir.Return && len(n.Returned()) > 0 && Source(fn, n.Returned()[0]) != nil
		return !found && n.Op >= ir.Block
	})
	return found
}

type tracer struct {
	fn   *ir.Func
	seen map[int64]bool
}

func (t tracer) source(n *ir.Node) *ir.Node {
	switch n.Op {
	case ir.Global:
		return n
	case ir.Local:
		return t.variable(n)
	case ir.Field, ir.Deref, ir.Index, ir.Slice, ir.Addr, ir.Convert, ir.Assert, ir.Receive, ir.Method, ir.Dynamic:
		return t.source(n.Operand())
	case ir.Call: // a getter
		if callee := n.Callee(); callee.Op == ir.Method && len(n.Args()) == 0 {
			return t.source(callee)
		}
	}
	return nil
}

func (t tracer) variable(local *ir.Node) (found *ir.Node) {
	if i := slices.IndexFunc(t.fn.Params, func(param *ir.Node) bool { return param.Int == local.Int }); i >= 0 {
		return t.fn.Params[i]
	}
	if slices.Contains(t.fn.Free, int(local.Int)) {
		return local
	}
	if t.seen[local.Int] {
		return nil
	}
	t.seen[local.Int] = true
	is := func(n *ir.Node) bool { return n != nil && n.Op == ir.Local && n.Int == local.Int }
	ir.Walk(t.fn.Body, func(n *ir.Node) bool {
		switch {
		case found != nil:
		case n.Op == ir.Range && is(n.Value()):
			found = t.source(n.Operand())
		case n.Op == ir.Assign || n.Op == ir.Define:
			if i := slices.IndexFunc(n.Assigned(), is); i >= 0 {
				found = t.source(n.Values()[min(i, len(n.Values())-1)])
			}
		}
		return found == nil && n.Op >= ir.Block
	})
	return found
}
