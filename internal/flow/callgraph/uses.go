package callgraph

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
)

// Use is a place where a function does something with a name.
type Use struct {
	In   *ir.Func // the innermost function, which may be a literal
	Node *ir.Node
	Call *ir.Node // of which Node is the callee, if it is one

	name string
	how  manner
}

// Argument returns what a use of fn gives it as a parameter, counting the receiver, or nil.
func (u Use) Argument(fn *ir.Func, param int) *ir.Node {
	if fn.Recv != nil && u.Node.Op != ir.FuncRef {
		if param--; param == -1 {
			return u.Node.Operand()
		}
	}
	if u.Call == nil || param < 0 || param >= len(u.Call.Args()) {
		return nil
	}
	return u.Call.Args()[param]
}

type manner uint8

const (
	refers   manner = iota // to a function or a method
	reads                  // a field or a package variable
	writes                 // to one or to what it holds, or lets other code do so
	builds                 // a value of a named type
	replaces               // all the fields of a struct, or lets reflection do so
	returns                // a named type
	sends                  // on a channel
)

func named(uses []Use, name string) []Use {
	first, _ := slices.BinarySearchFunc(uses, name, func(u Use, name string) int { return strings.Compare(u.name, name) })
	last := first
	for last < len(uses) && uses[last].name == name {
		last++
	}
	return uses[first:last]
}

func (g *Graph) usesIn(declared *ir.Func) []Use {
	uses, ok := g.uses[declared]
	if !ok {
		s := scanner{Graph: g, fn: declared}
		s.scan()
		uses = s.found
		slices.SortStableFunc(uses, func(a, b Use) int { return cmp.Compare(a.name, b.name) })
		g.uses[declared] = uses
	}
	return uses
}

// scanner lists the uses in one function.
type scanner struct {
	*Graph
	fn    *ir.Func
	found []Use
	made  map[int64]bool // by slot, whether a variable only ever holds what the function itself makes
}

func (s *scanner) add(name string, how manner, n *ir.Node) {
	if name != "" {
		s.found = append(s.found, Use{In: s.fn, Node: n, name: name, how: how})
	}
}

func (s *scanner) scan() {
	for _, result := range s.fn.Results {
		s.add(result.Type.Deref().Name, returns, result)
	}
	var call *ir.Node // the one that was visited last
	ir.Walk(s.fn.Body, func(n *ir.Node) bool {
		switch n.Op {
		case ir.Closure:
			s.outer[n.Func] = s.fn
			inner := scanner{Graph: s.Graph, fn: n.Func, found: s.found}
			inner.scan()
			s.found = inner.found
			return false
		case ir.Call:
			call = n
			s.arguments(n)
		case ir.FuncRef, ir.Method, ir.Dynamic:
			if s.add(n.Sym.Base(), refers, n); call != nil && call.Callee() == n {
				s.found[len(s.found)-1].Call = call
			}
		case ir.Field, ir.Global:
			s.add(n.Sym.Name, reads, n)
		case ir.Addr:
			if call == nil || !s.isHarmlessReceiver(n, call.Callee()) {
				s.write(n.Operand())
			}
		case ir.Assign, ir.Define, ir.Update:
			s.assignment(n)
		case ir.Declare:
			s.noteMade(n.Variable(), n.Variable().Type.Kind == reflect.Struct)
			s.add(n.Variable().Type.Name, builds, n.Variable())
		case ir.Composite, ir.Convert:
			s.add(n.Type.Deref().Name, builds, n)
		case ir.Builtin:
			if n.Text == "new" {
				s.add(n.Type.Deref().Name, builds, n)
			} else if n.Text == "copy" && len(n.Args()) > 0 {
				s.write(n.Args()[0])
			}
		case ir.Send:
			s.add(ir.SendStatement, sends, n)
		}
		return true
	})
}

// isHarmlessReceiver reports whether an address is only taken to call a method that changes nothing, or whose writes are uses of their own.
func (s *scanner) isHarmlessReceiver(address, callee *ir.Node) bool {
	return callee.Op == ir.Method && callee.Operand() == address &&
		(s.Followable(callee.Sym.Pkg) && address.Operand().Type.Kind == reflect.Struct || known.Of(callee.Sym.Ref).Has(known.Pure))
}

func (s *scanner) assignment(n *ir.Node) {
	if n.Op == ir.Update {
		s.write(n.Left())
		return
	}
	for i, target := range n.Assigned() {
		switch {
		case target == nil:
		case target.Op == ir.Local:
			s.noteMade(target, n.Defines(i) && i < len(n.Values()) && s.isAllocation(n.Values()[i]))
		case target.Op == ir.Deref && target.Type.Kind == reflect.Struct:
			s.add(target.Type.Name, replaces, target)
		default:
			s.write(target)
		}
	}
}

func (s *scanner) isAllocation(n *ir.Node) bool {
	return n.Op == ir.Call && n.Callee().Op == ir.FuncRef && s.Client(n.Callee().Sym.Pkg) != nil ||
		n.Op == ir.Composite || n.Op == ir.Addr && n.Operand().Op == ir.Composite || n.Op == ir.Builtin && n.Text == "new"
}

func (s *scanner) noteMade(local *ir.Node, made bool) {
	if s.made == nil {
		s.made = map[int64]bool{}
	}
	s.made[local.Int] = made
}

// write notes a change to the nearest field or package variable that holds the target.
// A function that fills in its own new struct does not count: whoever has that struct has run it.
func (s *scanner) write(target *ir.Node) {
	if target = Holder(target); target == nil {
		return
	}
	if target.Op == ir.Field {
		owner := target.Operand()
		for owner.Op == ir.Field {
			owner = owner.Operand()
		}
		if owner.Op == ir.Deref {
			owner = owner.Operand()
		}
		if owner.Op == ir.Local && s.made[owner.Int] {
			return
		}
	}
	for ; target.Op == ir.Field; target = target.Operand() { // a struct that is part of another changes with it
		s.add(target.Sym.Name, writes, target)
	}
	if target.Op == ir.Global {
		s.add(target.Sym.Name, writes, target)
	}
}

// Holder returns the field or package variable that an expression is, or is an element of, or nil.
func Holder(n *ir.Node) *ir.Node {
	for n.Op == ir.Index || n.Op == ir.Deref || n.Op == ir.Slice {
		n = n.Operand()
	}
	if n.Op == ir.Field || n.Op == ir.Global {
		return n
	}
	return nil
}

// arguments notes what a call may change, apart from fields that the callee assigns by name.
func (s *scanner) arguments(call *ir.Node) {
	callee := call.Callee()
	if callee.Sym != nil && known.Of(callee.Sym.Ref).Has(known.Pure|known.Observes|known.Keeps) {
		return
	}
	if callee.Op == ir.Method && callee.Operand().Type.Kind == reflect.Map {
		s.write(callee.Operand())
	}
	for i, arg := range call.Args() {
		switch t := arg.Type; {
		case t.Kind == reflect.Map:
			s.write(arg)
		case t.Kind == reflect.Pointer && t.Elem.Kind == reflect.Struct && IsAny(ParameterType(call, i)):
			s.add(t.Elem.Name, replaces, arg)
			s.write(arg)
		}
	}
}

// IsAny reports whether t is the empty interface, through which a value can only be used by reflection.
func IsAny(t *ir.Type) bool { return t.Kind == reflect.Interface && len(t.Methods) == 0 }

// Called returns the name of what a node calls. It is zero if the node is nil, is no call, or calls something without a name.
func Called(n *ir.Node) ir.Ref {
	if n == nil || n.Op != ir.Call || n.Callee().Sym == nil {
		return ir.Ref{}
	}
	return n.Callee().Sym.Ref
}

// ParameterType returns the type in which the callee gets an argument of a call, which may be nil.
func ParameterType(call *ir.Node, i int) *ir.Type {
	if call != nil && call.Op == ir.Call && i < len(call.Callee().Type.Params) {
		return call.Callee().Type.Params[i]
	}
	return ir.Invalid
}
