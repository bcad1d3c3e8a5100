package describe

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/model"
)

// This file reads where a wrapper gives a client's settings their values, and whether its user has a say in them.

// mention is a place where a wrapper gives a client's field, option or property a value.
type mention struct {
	in        *ir.Func
	at, value *ir.Node
	tests     []*ir.Node // the conditions under which it does, short of those under which it makes the whole configuration
	isOption  bool       // it is in a function literal that in returns
}

// anyName stands for that of a property which is only known at run time.
const anyName = "*"

// mentions lists those whose name, and the type that has it, satisfy wanted.
func (r reader) mentions(wanted func(owner *ir.Type, name string) bool) (found []mention) {
	for _, fn := range r.funcs {
		var visit func(root *ir.Node, around mention)
		visit = func(root *ir.Node, around mention) {
			ir.Walk(root, func(n *ir.Node) bool {
				if inner := around; n != root && (n.Op == ir.If || n.Op == ir.Case || n.Op == ir.Closure) {
					if n.Op == ir.Closure {
						inner.isOption = slices.ContainsFunc(fn.Type.Results, func(t *ir.Type) bool { return t.Kind == reflect.Func || t.Kind == reflect.Interface && !t.IsError() })
					} else if !ir.Contains(n, r.constructs) {
						inner.tests = append(slices.Clip(inner.tests), n.Condition())
					}
					visit(n, inner)
					return false
				}
				r.entries(n, func(owner *ir.Type, name string, at, given *ir.Node) {
					if around.at, around.value = at, given; wanted(owner, name) {
						found = append(found, around)
					}
				})
				return true
			})
		}
		visit(fn.Body, mention{in: fn})
	}
	return found
}

// constructs reports whether a node makes a producer.
func (r reader) constructs(n *ir.Node) bool {
	return n.Op == ir.Composite && r.Graph.IsProducer(n.Type) ||
		n.Op == ir.Call && n.Callee().Op == ir.FuncRef && r.Graph.Client(n.Callee().Sym.Pkg) != nil && r.Graph.IsProducer(calc.FirstResult(n.Type))
}

// entries calls visit for each of the client's fields, properties and functions to which a node gives a value, which may be nil.
func (r reader) entries(n *ir.Node, visit func(owner *ir.Type, name string, at, given *ir.Node)) {
	isClient := func(pkg string) bool { return r.Graph.Client(pkg) == r.client }
	property := func(key *ir.Node) string {
		if key.Op != ir.Const {
			return anyName
		}
		return key.Text
	}
	switch {
	case n.Op == ir.Composite && isClient(n.Type.Pkg):
		for _, e := range n.Elements() {
			if e.Sym != nil {
				visit(n.Type, e.Sym.Name, e, e.Value())
			} else if n.Type.Kind == reflect.Map {
				visit(n.Type, property(e.Key()), e, e.Value())
			}
		}
	case n.Op == ir.Assign:
		for i, target := range n.Assigned() {
			switch given := n.Values()[min(i, len(n.Values())-1)]; {
			case target == nil:
			case target.Op == ir.Field && isClient(target.Sym.Pkg):
				visit(target.Operand().Type, target.Sym.Name, target, given)
			case target.Op == ir.Index && isClient(target.Operand().Type.Pkg):
				visit(target.Operand().Type, property(target.Key()), target, given)
			}
		}
	case n.Op == ir.Call && n.Callee().Sym != nil && isClient(n.Callee().Sym.Pkg):
		name, args := n.Callee().Sym.Base(), append(slices.Clip(n.Args()), nil)
		if callee := n.Callee(); callee.Op == ir.Method && callee.Operand().Type.Deref().Kind == reflect.Map && len(n.Args()) == 2 {
			name, args = property(args[0]), args[1:]
		}
		visit(ir.Invalid, name, n, args[0])
	}
}

// lever returns the means by which the user decides a mention, if they have one.
func (r reader) lever(m mention) (model.Lever, bool) {
	lever, t := model.Lever{Name: exportedName(m.in), At: m.in.Position(m.at)}, inputs{r.Graph, map[any]bool{}}
	for _, n := range append([]*ir.Node{m.value}, m.tests...) {
		if t.reach(m.in, n) {
			ir.Contains(n, func(n *ir.Node) bool {
				named := n.Op == ir.Field && token.IsExported(n.Sym.Name) && r.Graph.Followable(n.Sym.Pkg)
				if named {
					lever.Name = callgraph.OwnerOf(n) + "." + n.Sym.Name
				}
				return named
			})
			return lever, true
		}
	}
	return lever, m.isOption
}

// inputs traces a wrapper's expressions back to what its user gives it.
type inputs struct {
	graph *callgraph.Graph
	seen  map[any]bool
}

// reach reports whether any of that gets to an expression of fn's, which may be nil.
func (t inputs) reach(fn *ir.Func, expression *ir.Node) bool {
	return ir.Contains(expression, func(n *ir.Node) bool {
		switch {
		case n.Op == ir.Global:
			return t.graph.Followable(n.Sym.Pkg) && token.IsExported(n.Sym.Name)
		case n.Op == ir.Call && n.Callee().Sym != nil:
			return known.Of(n.Callee().Sym.Ref).Has(known.Environment | known.Settings)
		case n.Op == ir.Field:
			return t.graph.Followable(n.Sym.Pkg) // an option may have put it there
		case n.Op != ir.Local || t.seen[n.Sym] || n.Type.IsError():
			return false
		}
		t.seen[n.Sym] = true
		if i := slices.IndexFunc(fn.Params, func(param *ir.Node) bool { return param.Sym == n.Sym }); i >= 0 {
			return exportedName(fn) != "" || slices.ContainsFunc(t.graph.Callers(fn), func(u callgraph.Use) bool {
				return u.Call == nil || u.In.Literal || t.reach(u.In, u.Argument(fn, i))
			})
		}
		values := assignedTo(fn, n) // none for a loop's variable, or a literal's parameter
		return len(values) == 0 || slices.ContainsFunc(values, func(v *ir.Node) bool { return t.reach(fn, v) })
	})
}

// spelling is equal for constant expressions that are written alike.
func spelling(n *ir.Node) (text string) {
	ir.Walk(n, func(n *ir.Node) bool {
		if text += fmt.Sprint(n.Op, n.Type.Name, n.Int, n.Text); n.Op == ir.FuncRef {
			text += n.Sym.Name
		}
		return true
	})
	return text
}
