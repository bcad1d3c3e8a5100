package flow

import (
	"go/token"
	"reflect"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// eval returns the value of an expression, which always has an alternative. A struct is not copied.
func (m *machine) eval(n *ir.Node) value.Value {
	m.heap.Work++
	if v := m.evalOrNothing(n); len(v) > 0 {
		return v
	}
	return m.unknown(n.Type, m.origin(n))
}

func (m *machine) evalOrNothing(n *ir.Node) value.Value {
	at := m.origin(n)
	switch n.Op {
	case ir.Const:
		if kind := n.Type.Kind; kind == reflect.Float32 || kind == reflect.Float64 {
			return nil
		}
		return m.via(n, value.Of(&value.Atom{Kind: value.Const, Type: n.Type, Origin: at, Text: n.Text, Int: n.Int}))
	case ir.Zero:
		a := m.heap.Zero(n.Type, at, m.heap.Now())
		a.Implicit = false
		return value.Of(a)
	case ir.Local, ir.Global, ir.Field, ir.Deref:
		return m.via(n, m.load(n))
	case ir.Addr:
		return m.address(n)
	case ir.FuncRef, ir.Closure, ir.Method, ir.Dynamic:
		return m.function(n)
	case ir.Unary:
		return m.unary(n)
	case ir.Binary:
		return m.binary(n)
	case ir.Convert:
		return m.convert(m.eval(n.Kids[0]), n.Type, at)
	case ir.Slice:
		return m.slice(n)
	case ir.Composite:
		return m.composite(n)
	case ir.Is:
		_, ok := m.assert(m.eval(n.Kids[0]), n.Kids[1].Type, at)
		return ok
	case ir.Call, ir.Builtin, ir.Let, ir.Index, ir.Assert, ir.Receive:
		if results := m.evalAll(n); len(results) > 0 {
			return results[0]
		}
	}
	return nil
}

// evalAll returns the values of an expression that may yield several, or none.
func (m *machine) evalAll(n *ir.Node) []value.Value {
	at := m.origin(n)
	switch n.Op {
	case ir.Call, ir.Builtin:
		return m.complete(m.prepare(n)(), n.Type, at)
	case ir.Let:
		m.exec(n.Kids[0])
		return m.evalAll(n.Kids[1])
	case ir.Index:
		v, ok := m.indexed(n)
		return []value.Value{m.orUnknown(v, n.Type, at), m.orUnknown(ok, value.BoolType, at)}
	case ir.Assert:
		v, ok := m.assert(m.eval(n.Kids[0]), n.Type, at)
		if len(v) == 0 && n.CommaOK {
			v = m.zero(n.Type, at)
		}
		return []value.Value{m.orUnknown(v, n.Type, at), ok}
	case ir.Receive:
		return []value.Value{m.receive(m.eval(n.Kids[0]), n.Type, at), m.unknown(value.BoolType, at)}
	}
	return []value.Value{m.eval(n)}
}

func (m *machine) orUnknown(v value.Value, t *ir.Type, at value.Origin) value.Value {
	if len(v) == 0 {
		return m.unknown(t, at)
	}
	return v
}

// complete fills in the results that a call of type t has not given.
func (m *machine) complete(results []value.Value, t *ir.Type, at value.Origin) []value.Value {
	types := resultTypes(t)
	out := make([]value.Value, len(types))
	copy(out, results)
	for i := range out {
		out[i] = m.orUnknown(out[i], types[i], at)
	}
	return out
}

// owned evaluates an expression whose value is about to be stored.
func (m *machine) owned(n *ir.Node) value.Value {
	if n.Op == ir.Composite || n.Op == ir.Call {
		return m.eval(n)
	}
	return m.heap.Copy(m.eval(n))
}

// via notes that a string was read under a name, which may say what it is.
func (m *machine) via(n *ir.Node, v value.Value) value.Value {
	if n.Sym == nil || n.Sym.Name == "" || !value.IsText(n.Type.Deref()) {
		return v
	}
	out := make(value.Value, len(v))
	for i, a := range v {
		a.Via = &value.Hop{At: m.origin(n), Prev: a.Via}
		out[i] = a
	}
	return out
}

func (m *machine) function(n *ir.Node) value.Value {
	c := &value.Closure{Sym: n.Sym, Body: n.Func, Lookup: n.Op == ir.Dynamic}
	switch n.Op {
	case ir.Closure:
		for _, local := range n.Kids {
			cell := m.local(local)
			cell.Private = false
			c.Free = append(c.Free, cell)
		}
	case ir.Method:
		c.Body, c.Recv = m.index.body(n.Sym.Ref), m.eval(n.Kids[0])
	case ir.Dynamic:
		c.Recv = m.eval(n.Kids[0])
	default:
		c.Body = m.index.body(n.Sym.Ref)
	}
	if n.Op == ir.Closure && m.index.relevant(n.Func) && !m.visited[n.Func] {
		m.closures = append(m.closures, m.newCallback(c, m.origin(n)))
	}
	return value.Of(&value.Atom{Kind: value.Func, Type: n.Type, Origin: m.origin(n), Closure: c})
}

func (m *machine) unary(n *ir.Node) value.Value {
	operand, at := m.eval(n.Kids[0]), m.origin(n)
	switch n.Token {
	case token.NOT:
		return not(m.truth(operand))
	case token.SUB:
		return m.arithmetic(token.SUB, value.Of(&value.Atom{Kind: value.Const, Type: n.Type}), operand, n.Type, at)
	}
	return nil
}

func (m *machine) binary(n *ir.Node) value.Value {
	left, at := m.eval(n.Kids[0]), m.origin(n)
	switch n.Token {
	case token.LAND, token.LOR:
		left = m.truth(left)
		right := func() []value.Value { return []value.Value{m.truth(m.eval(n.Kids[1]))} }
		settled := func() []value.Value {
			a := value.Bool(n.Token == token.LOR, at)
			a.Parts = left
			return []value.Value{value.Of(a)}
		}
		if n.Token == token.LOR {
			right, settled = settled, right
		}
		mark := m.heap.Mark()
		results := m.branch(left, value.NoDefault, right, settled)
		m.heap.Forget(mark)
		return m.complete(results, n.Type, at)[0]
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return m.compare(n, left, m.eval(n.Kids[1]))
	}
	return m.arithmetic(n.Token, left, m.eval(n.Kids[1]), n.Type, at)
}

func (m *machine) arithmetic(op token.Token, left, right value.Value, t *ir.Type, at value.Origin) value.Value {
	return m.combine([]value.Value{left, right}, func(operands value.Value) value.Value {
		a, b := operands[0], operands[1]
		if t.Kind == reflect.String {
			return m.concat(operands, t, at)
		}
		scales := op == token.ADD || op == token.SUB || op == token.MUL
		if !operands.All(isConst) || !scales {
			out := m.derive(operands, t, at)
			if !scales {
				out.Opaque.Fresh = nil // a remainder or a quotient repeats
			}
			return value.Of(out)
		}
		out := &value.Atom{Kind: value.Const, Type: t, Origin: at, Parts: operands, Fallback: a.Fallback || b.Fallback}
		switch op {
		case token.ADD:
			out.Int = a.Int + b.Int
		case token.SUB:
			out.Int = a.Int - b.Int
		default:
			out.Int = a.Int * b.Int
		}
		return value.Of(out)
	})
}

// maxCombinations bounds the ways in which the alternatives of several operands are put together.
const maxCombinations = 64

// combine applies f to each compatible choice of one alternative from every operand.
// It returns nothing if there are too many.
func (m *machine) combine(operands []value.Value, f func(value.Value) value.Value) value.Value {
	var results []value.Value
	var choose func(chosen value.Value, when value.Guard)
	choose = func(chosen value.Value, when value.Guard) {
		if len(chosen) == len(operands) {
			results = append(results, f(chosen).Under(when))
			return
		}
		for _, a := range operands[len(chosen)] {
			if both, ok := when.And(a.When); ok && len(results) <= maxCombinations {
				a.When = nil
				choose(append(chosen[:len(chosen):len(chosen)], a), both)
			}
		}
	}
	choose(nil, nil)
	if len(results) > maxCombinations || len(results) == 0 {
		return nil
	}
	return m.heap.Join(results...)
}
