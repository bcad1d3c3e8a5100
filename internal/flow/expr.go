package flow

import (
	"go/token"
	"reflect"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// eval returns the value of an expression, which always has an alternative. A struct is not copied.
func (m *machine) eval(n *ir.Node) value.Value {
	m.spend(1)
	if v := m.evalOrNothing(n); len(v) > 0 {
		return v
	}
	return m.Unknown(n.Type, m.origin(n))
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
		a := m.Heap.Zero(n.Type, at, m.Heap.Now())
		a.Implicit = false
		return value.Of(a)
	case ir.Local, ir.Global, ir.Field, ir.Deref:
		return m.via(n, m.load(n))
	case ir.Addr:
		return m.address(n)
	case ir.FuncRef, ir.Closure, ir.Method, ir.Dynamic:
		fn := m.function(n)
		m.noteFunction(fn[0].Atom)
		return fn
	case ir.Unary:
		return m.unary(n)
	case ir.Binary:
		return m.binary(n)
	case ir.Convert:
		v := m.Convert(m.eval(n.Operand()), n.Type, at)
		for _, a := range v.Where(func(a value.Alt) bool { return a.Kind != value.Unknown && a.Kind != value.Nil && a.Type == n.Type }) {
			m.remember(a.Atom)
		}
		if n.Type.Kind == reflect.String { // a copy
			return v.Viewing(nil)
		}
		return v
	case ir.Slice:
		operand := m.eval(n.Operand())
		return m.reslice(n, operand, m.slice(n, operand))
	case ir.Composite:
		return m.composite(n)
	case ir.Is:
		_, ok := m.Assert(m.eval(n.Operand()), n.Tested(), at)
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
		return m.Complete(m.prepare(n)(), n.Type, at)
	case ir.Let:
		m.exec(n.Setup())
		return m.evalAll(n.Value())
	case ir.Index:
		v, ok := m.indexed(n)
		return []value.Value{m.OrUnknown(v, n.Type, at), m.OrUnknown(ok, value.BoolType, at)}
	case ir.Assert:
		v, ok := m.Assert(m.eval(n.Operand()), n.Type, at)
		if len(v) == 0 && n.CommaOK {
			v = m.zero(n.Type, at)
		}
		return []value.Value{m.OrUnknown(v, n.Type, at), ok}
	case ir.Receive:
		return []value.Value{m.receive(m.eval(n.Operand()), n.Type, at), m.Unknown(value.BoolType, at)}
	}
	return []value.Value{m.eval(n)}
}

// owned evaluates an expression whose value is about to be stored.
func (m *machine) owned(n *ir.Node) value.Value {
	if n.Op == ir.Composite || n.Op == ir.Call {
		return m.eval(n)
	}
	v := m.eval(n)
	value.Reach(v, func(a *value.Atom, _ string, _ int) bool {
		if a.Kind == value.Struct && m.isShared(a.Object) { // the copy has whatever is there by now
			m.schedule.Read(m.task, a.Object.Rest, "", n, false)
		}
		return a.Kind == value.Struct
	})
	return m.Heap.Copy(v)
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
		for _, local := range n.Captured() {
			cell := m.local(local)
			cell.Private = false
			c.Free = append(c.Free, cell)
		}
	case ir.Method:
		c.Body, c.Recv = m.plan.Body(n.Sym.Ref), m.eval(n.Operand())
	case ir.Dynamic:
		c.Recv = m.eval(n.Operand())
	default:
		c.Body = m.plan.Body(n.Sym.Ref)
	}
	return value.Of(&value.Atom{Kind: value.Func, Type: n.Type, Origin: m.origin(n), Closure: c})
}

func (m *machine) unary(n *ir.Node) value.Value {
	operand, at := m.eval(n.Operand()), m.origin(n)
	switch n.Token {
	case token.NOT:
		return calc.Not(m.Truth(operand))
	case token.SUB:
		return m.Arithmetic(token.SUB, value.Of(&value.Atom{Kind: value.Const, Type: n.Type}), operand, n.Type, at)
	}
	return nil
}

func (m *machine) binary(n *ir.Node) value.Value {
	left, at := m.eval(n.Left()), m.origin(n)
	switch n.Token {
	case token.LAND, token.LOR:
		left = m.Truth(left)
		right := func() []value.Value { return []value.Value{m.Truth(m.eval(n.Right()))} }
		settled := func() []value.Value {
			a := value.Bool(n.Token == token.LOR, at)
			a.Parts = left
			return []value.Value{value.Of(a)}
		}
		if n.Token == token.LOR {
			right, settled = settled, right
		}
		mark := m.Heap.Mark()
		results := m.branch(left, value.NoDefault, right, settled)
		m.Heap.Forget(mark)
		return m.Complete(results, n.Type, at)[0]
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return m.Compare(at, m.frame.testing, left, m.eval(n.Right()))
	}
	return m.Arithmetic(n.Token, left, m.eval(n.Right()), n.Type, at)
}

func (m *machine) composite(n *ir.Node) value.Value {
	at := m.origin(n)
	switch n.Type.Kind {
	case reflect.Slice, reflect.Array:
		return m.list(n)
	case reflect.Map:
		out := value.Of(m.Heap.NewObject(n.Type, at).Atom())
		for _, e := range n.Elements() {
			m.Put(out, m.eval(e.Key()), m.owned(e.Value()), m.origin(e))
		}
		return out
	case reflect.Struct:
		values := make([]value.Value, len(n.Elements()))
		for i, e := range n.Elements() {
			values[i] = m.intoField(calc.Assigned(m.owned(e.Value()), e.Type), e.Sym, n.Type.Name, m.origin(e))
		}
		o := m.Heap.NewObject(n.Type, at)
		for i, e := range n.Elements() {
			o.Add(e.Sym.Name, e.Type, values[i]).Sym = e.Sym
		}
		if loop := m.repeat.Repeating(); m.graph.IsMessage(n.Type) && loop != nil && loop.Loop {
			m.madeIn[at] = loop.Born
			m.viewAgain(o)
		}
		if c := m.graph.Client(n.Type.Pkg); c != nil && c.Literal != nil {
			m.interpret(c, n.Type.Ref(), at, n.Type, func(call *client.Call) { c.Literal(call, o) })
		}
		m.library.FlagLiteral(o)
		a := o.Atom()
		m.remember(a)
		return value.Of(a)
	}
	return nil
}
