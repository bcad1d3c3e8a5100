package callgraph

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Captures says what a function literal does to the variables of the function around it.
type Captures struct {
	Assigned []int // the places in Free of those that it assigns, or hands out the address of
	Changes  bool  // it does that, or changes what one refers to, or calls one, which may
}

// Captures returns those of fn. A declared function has none.
func (g *Graph) Captures(fn *ir.Func) Captures {
	c, ok := g.captures[fn]
	if ok || len(fn.Free) == 0 {
		return c
	}
	place := func(n *ir.Node) int {
		if n.Op != ir.Local {
			return -1
		}
		return slices.Index(fn.Free, int(n.Int))
	}
	change := func(target *ir.Node) {
		if i := place(target.Root()); i >= 0 {
			if c.Changes = true; Holder(target) == nil {
				c.Assigned = append(c.Assigned, i)
			}
		}
	}
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		for _, target := range n.Targets() {
			change(target)
		}
		switch {
		case n.Op == ir.Addr && n.Operand().Type.Kind != reflect.Struct:
			change(n.Operand())
		case n.Op == ir.Call:
			c.Changes = c.Changes || place(n.Callee()) >= 0
		case n.Op == ir.Closure:
			for _, i := range g.Captures(n.Func).Assigned {
				change(n.Captured()[i])
			}
			return false
		}
		return true
	})
	g.captures[fn] = c
	return c
}
