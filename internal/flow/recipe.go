package flow

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file hands a custom partitioner to the evaluator, which runs it on real keys.

// examined is what the evaluator has found.
type examined struct {
	partitioner model.Partitioner
	known       bool
}

// Examine implements client.Host.
func (m *machine) Examine(a *value.Atom, dialect *probe.Dialect) (model.Partitioner, bool) {
	r := recipe{m: m, nodes: map[any]*ir.Node{}}
	n := r.atom(a)
	if r.incomplete {
		return model.Partitioner{}, false
	}
	key := dialect.Package + spell(n, map[*ir.Node]int{})
	e, ok := m.examined[key]
	if !ok {
		e.partitioner, e.known = probe.Examine(m.graph.Program, dialect, n)
		if custom := e.partitioner.Custom; custom != nil && strings.HasPrefix(custom.Unverified, probe.InternalError) {
			panic(custom.Unverified) // the driver names the package
		}
		m.examined[key] = e
	}
	e.partitioner.Configurable = r.configurable
	return e.partitioner, e.known
}

// spell returns a text that is equal for recipes which make the same thing.
func spell(n *ir.Node, seen map[*ir.Node]int) string {
	if number, ok := seen[n]; ok {
		return "#" + strconv.Itoa(number)
	}
	seen[n] = len(seen)
	text := fmt.Sprintf("(%d %d %v %d %q %p", n.Op, n.Type.Kind, n.Type.Deref().Ref(), n.Int, n.Text, n.Func)
	if n.Sym != nil {
		text += n.Sym.String()
	}
	for _, kid := range n.Kids {
		text += spell(kid, seen)
	}
	return text + ")"
}

// recipe writes an abstract value as an expression from which the evaluator can make the real thing.
type recipe struct {
	m            *machine
	incomplete   bool             // there are questions to answer first
	nodes        map[any]*ir.Node // by the identity of what they make, so that sharing survives
	size         int
	configurable bool // a function or an object in it is only the default one
}

// maxRecipe bounds the values in one recipe. The rest are unknown.
const maxRecipe = 5000

func node(op ir.Op, t *ir.Type, kids ...*ir.Node) *ir.Node {
	return &ir.Node{Op: op, Type: t, Kids: kids}
}

func (r *recipe) ask(questions []value.Question) {
	questions = r.m.Pending(questions...)
	r.incomplete = r.incomplete || len(questions) > 0
	r.m.ask(r.m.site, questions...)
}

func (r *recipe) cell(cell *value.Cell) *ir.Node {
	return r.value(r.m.current(cell, r.m.site.Node), cell.Type)
}

// value writes what v is on the default path.
func (r *recipe) value(v value.Value, t *ir.Type) *ir.Node {
	r.ask(v.Questions())
	all := definite(v)
	v = definite(v.Usual(value.Implied))
	r.configurable = r.configurable || len(v) < len(all) && (t.Kind == reflect.Func || t.Kind == reflect.Interface)
	if len(v) == 1 {
		return r.atom(v[0].Atom)
	}
	if a, ok := v.Constant(); ok {
		return r.atom(a)
	}
	return node(ir.Unknown, t)
}

func (r *recipe) once(identity any, t *ir.Type, make func() *ir.Node) *ir.Node {
	if r.nodes[identity] == nil {
		r.nodes[identity] = node(ir.Unknown, t) // for a cycle
		r.nodes[identity] = make()
	}
	return r.nodes[identity]
}

func (r *recipe) atom(a *value.Atom) *ir.Node {
	t := a.Type
	if r.size++; r.size > maxRecipe {
		return node(ir.Unknown, t)
	}
	switch a.Kind {
	case value.Nil:
		return node(ir.Zero, t)
	case value.Const:
		if t.IsBytes() {
			return node(ir.Convert, t, &ir.Node{Op: ir.Const, Type: value.StringType, Text: a.Text})
		}
		return &ir.Node{Op: ir.Const, Type: t, Text: a.Text, Int: a.Int}
	case value.Pointer:
		return r.once(a.Cell, t, func() *ir.Node { return node(ir.Addr, t, r.cell(a.Cell)) })
	case value.Struct, value.Map:
		return r.once(a.Object, t, func() *ir.Node { return r.object(a) })
	case value.List:
		return r.list(a)
	case value.Func:
		return r.function(a)
	case value.Unknown:
		r.ask(a.Opaque.Questions)
		if a.Opaque.Call != nil {
			return r.once(a.Opaque, t, func() *ir.Node { return r.call(a) })
		}
	}
	return node(ir.Unknown, t)
}

func (r *recipe) object(a *value.Atom) *ir.Node {
	r.ask(slices.Concat(a.Object.Borrowers, a.Object.Rest.Doubts))
	if a.Object.Rest.Value().Any(func(rest *value.Atom) bool { return rest.Kind == value.Unknown }) {
		return node(ir.Unknown, a.Type)
	}
	n := node(ir.Composite, a.Type)
	for _, e := range a.Object.Entries {
		v := e.Cell.Value()
		if v.All(func(a *value.Atom) bool { return a.Implicit && a.IsZero() }) {
			continue
		}
		element := node(ir.Element, e.Cell.Type, r.cell(e.Cell))
		if a.Kind == value.Map {
			element.Kids = append(element.Kids, r.atom(e.Key))
		} else if element.Sym = e.Cell.Sym; element.Sym == nil {
			return node(ir.Unknown, a.Type)
		}
		n.Kids = append(n.Kids, element)
	}
	return n
}

func (r *recipe) list(a *value.Atom) *ir.Node {
	n := node(ir.Composite, a.Type)
	for _, e := range a.Elems {
		if e.When.Rank() > value.NoDefault {
			continue
		}
		if e.Many || len(e.When) > 0 && !hasDefaults(e.When) {
			return node(ir.Unknown, a.Type)
		}
		element := node(ir.Element, e.Cell.Type, r.cell(e.Cell))
		element.Int = int64(len(n.Kids))
		n.Kids = append(n.Kids, element)
	}
	return n
}

// hasDefaults reports whether each choice in g has a default. The caller has ruled out a guard that overrides one.
func hasDefaults(g value.Guard) bool {
	for _, l := range g {
		if l.Choice.Strength == value.NoDefault {
			return false
		}
	}
	return true
}

func (r *recipe) function(a *value.Atom) *ir.Node {
	c := a.Closure
	n := &ir.Node{Op: ir.FuncRef, Type: a.Type, Sym: c.Sym}
	switch {
	case c.Sym == nil:
		n.Op, n.Func = ir.Closure, c.Body
		for _, cell := range c.Free {
			n.Kids = append(n.Kids, r.once([1]*value.Cell{cell}, cell.Type, func() *ir.Node { return r.cell(cell) })) // the bare cell stands for a pointer to it
		}
	case c.Recv != nil:
		n.Op, n.Kids = ir.Method, []*ir.Node{r.value(c.Recv, c.Recv[0].Type)}
		if c.Lookup {
			n.Op = ir.Dynamic
		}
	case a.Origin.Node != nil && a.Origin.Node.Op == ir.FuncRef:
		n.Kids = a.Origin.Node.Kids // type arguments
	}
	if a.Type.Name != "" { // as in kafka.BalancerFunc(f)
		return node(ir.Convert, a.Type, n)
	}
	return n
}

func (r *recipe) call(a *value.Atom) *ir.Node {
	o := a.Opaque
	if o.Args == nil {
		return &ir.Node{Op: ir.Global, Type: a.Type, Sym: o.Call}
	}
	callee := &ir.Node{Op: ir.FuncRef, Type: &ir.Type{Kind: reflect.Func}, Sym: o.Call}
	made := a.Type
	if site := a.Origin.Node; site != nil && site.Op == ir.Call {
		callee.Type, made = site.Callee().Type, calc.FirstResult(site.Type)
	}
	n := node(ir.Call, made, callee)
	for _, arg := range o.Args {
		n.Kids = append(n.Kids, r.value(arg, arg[0].Type))
	}
	if made.Ref() != a.Type.Ref() && a.Type.Kind == reflect.Func {
		return node(ir.Convert, a.Type, n)
	}
	return n
}
