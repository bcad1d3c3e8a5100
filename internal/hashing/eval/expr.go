package eval

import (
	"go/token"
	"reflect"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// frame is one call of a function.
type frame struct {
	fn       *ir.Func
	slots    []*Value
	types    typeArguments
	deferred []func()
	shared   map[*ir.Node]*Value // in a closed expression, the value of each node
}

// Evaluate returns the value of an expression that stands outside any
// function. A node that appears in it twice is evaluated once.
func (m *Machine) Evaluate(n *ir.Node) Value {
	return m.eval(&frame{shared: map[*ir.Node]*Value{}}, n)
}

// eval returns the value of the expression, which the caller may keep.
func (m *Machine) eval(f *frame, n *ir.Node) Value {
	if n == nil {
		return unsupported()
	}
	var v Value
	switch {
	case f.shared != nil:
		v = m.Clone(*m.place(f, n))
	// Most of a hash function's nodes are integer constants and variables.
	case n.Op == ir.Const && isInteger(n.Type.Kind):
		m.Spend(1)
		return Value{Type: n.Type, bits: uint64(n.Int)}
	case n.Op == ir.Local && isInteger(n.Type.Kind) && f.slots[n.Int] != nil:
		m.Spend(1)
		cell := f.slots[n.Int]
		return Value{n.Type, cell.Marks, cell.bits, cell.ref}
	default:
		v = m.compute(f, n)
	}
	if n.CommaOK {
		return Tuple(v.Result(0).As(f.types.resolve(n.Type)), v.Result(1))
	}
	if f.types != nil {
		return v.As(f.types.resolve(n.Type))
	}
	return v.As(n.Type)
}

func (m *Machine) compute(f *frame, n *ir.Node) Value {
	m.Spend(1)
	switch n.Op {
	case ir.Const:
		return m.constant(f, n)
	case ir.Zero:
		return Value{}
	case ir.Local, ir.Global, ir.Field, ir.Deref:
		return m.Clone(*m.place(f, n))
	case ir.Index:
		return m.index(f, n)
	case ir.Binary:
		return m.binary(f, n)
	case ir.Unary:
		return unary(n.Token, m.eval(f, n.Operand()))
	case ir.Convert:
		return m.convert(m.eval(f, n.Operand()), f.types.resolve(n.Type))
	case ir.Addr:
		return Pointer(m.place(f, n.Operand()))
	case ir.Slice:
		return m.slice(f, n)
	case ir.Composite:
		return m.composite(f, n)
	case ir.FuncRef, ir.Closure, ir.Method, ir.Dynamic:
		return m.function(f, n)
	case ir.Call:
		if m.logs(f, n) {
			return Value{}
		}
		return m.call(f, n, m.operands(f, n))
	case ir.Builtin:
		return m.builtin(f, n, m.operands(f, n))
	case ir.Assert:
		return m.assert(f, n)
	case ir.Is:
		return m.is(m.eval(f, n.Operand()), f.types.resolve(n.Tested()))
	case ir.Let:
		m.exec(f, n.Setup())
		return m.eval(f, n.Value())
	case ir.Receive:
		m.Lock(&m.races.channels)
		return Unknown("a value from a channel")
	}
	if f.shared != nil {
		return Unknown("a value set at run time")
	}
	return unsupported()
}

func (m *Machine) operands(f *frame, n *ir.Node) []Value {
	values := m.Allocate(len(n.Kids))
	for i, kid := range n.Kids {
		values[i] = m.eval(f, kid)
	}
	return values
}

func (m *Machine) constant(f *frame, n *ir.Node) Value {
	switch t := f.types.resolve(n.Type); {
	case t.Kind == reflect.String:
		return String(n.Text)
	case t.Kind == reflect.Invalid || t != n.Type && isFloat(t.Kind): // the summary has dropped its fraction
		return Unknown("a constant of a type parameter")
	case t.Kind == reflect.Float32:
		return float(t, Value{bits: uint64(n.Int)}.Float())
	}
	return Value{bits: uint64(n.Int)}
}

// place returns the variable that the expression names, or else a new one that holds its value.
func (m *Machine) place(f *frame, n *ir.Node) *Value {
	switch n.Op {
	case ir.Local:
		if f.fn == nil {
			return m.newCell(Unknown("a local variable"))
		}
		if f.slots[n.Int] == nil {
			f.slots[n.Int] = m.newCell(Value{})
		}
		return f.slots[n.Int]
	case ir.Global:
		return m.global(n)
	case ir.Field:
		return m.Field(m.place(f, n.Operand()), n.Sym.Name)
	case ir.Deref:
		return m.Deref(m.eval(f, n.Operand()))
	case ir.Index:
		if kind := f.types.resolve(n.Operand().Type).Kind; kind == reflect.Slice || kind == reflect.Array {
			cell, _ := m.element(f, n, true)
			return cell
		}
	}
	if f.shared == nil {
		return m.newCell(m.eval(f, n))
	}
	if f.shared[n] == nil {
		f.shared[n] = m.newCell(m.compute(f, n).As(n.Type)) // a closure may capture it as an interface
	}
	return f.shared[n]
}

// element finds an element of an array or slice, and the marks of the way to it.
// If the element may be written and the index is unknown, they all become unknown.
func (m *Machine) element(f *frame, n *ir.Node, writing bool) (*Value, Marks) {
	var list Value
	if t := f.types.resolve(n.Operand().Type); t.Kind == reflect.Array {
		list = Slice(m.elements(m.place(f, n.Operand()), t))
	} else {
		list = m.eval(f, n.Operand())
	}
	i := m.eval(f, n.Key())
	from := Derive(Value{}, list, i)
	if !from.Known() {
		if writing {
			m.forget(from, list)
		}
		return m.newCell(from), 0
	}
	checkIndex(list, i, len(list.Elems()))
	return &list.Elems()[i.bits], from.Marks
}

func checkIndex(list, i Value, length int) {
	if i.bits >= uint64(length) {
		panic(&Failure{Kind: OutOfBounds, Reason: "panics: index out of range", Index: i.Int(), Indexed: list})
	}
}

func (m *Machine) index(f *frame, n *ir.Node) Value {
	kind := f.types.resolve(n.Operand().Type).Kind
	if kind == reflect.Slice || kind == reflect.Array {
		cell, marks := m.element(f, n, false)
		return m.Clone(*cell).With(marks)
	}
	operand, i := m.eval(f, n.Operand()), m.eval(f, n.Key())
	switch from := Derive(Value{}, operand, i); {
	case kind == reflect.Map:
		v, found := m.Lookup(operand, i)
		if n.CommaOK {
			return Tuple(v, found)
		}
		return v
	case !from.Known():
		return from
	case kind == reflect.String:
		checkIndex(operand, i, len(operand.Text()))
		return Int(int64(operand.Text()[i.bits])).With(from.Marks)
	}
	return unsupported()
}

func (m *Machine) slice(f *frame, n *ir.Node) Value {
	operand := m.eval(f, n.Operand())
	if operand.Kind() == reflect.Pointer {
		operand = Slice(m.elements(m.Deref(operand), operand.Type.Elem))
	}
	elems, text := operand.Elems(), operand.Text()
	limit := uint64(cap(elems) + len(text))
	bounds := [3]uint64{0, uint64(len(elems) + len(text)), limit}
	from := Derive(Value{}, operand)
	low, high, capacity := n.Bounds()
	for i, kid := range [...]*ir.Node{low, high, capacity} {
		if kid != nil {
			bound := m.eval(f, kid)
			bounds[i], from = bound.bits, Derive(from, bound)
		}
	}
	switch {
	case !from.Known():
		m.forget(from, operand) // it may be written through the result
		return from
	case bounds[0] > bounds[1] || bounds[1] > bounds[2] || bounds[2] > limit:
		m.OutOfBounds()
	case operand.Kind() == reflect.String:
		return String(text[bounds[0]:bounds[1]]).With(from.Marks)
	}
	return Slice(elems[bounds[0]:bounds[1]:bounds[2]]).With(from.Marks)
}

func (m *Machine) composite(f *frame, n *ir.Node) Value {
	var v Value
	switch t := f.types.resolve(n.Type); t.Kind {
	case reflect.Struct:
		r := recordIn(&v)
		for _, element := range n.Elements() {
			*m.fieldOf(r, element.Sym.Name) = m.eval(f, element.Value())
		}
	case reflect.Map:
		v = m.Map()
		for _, element := range n.Elements() {
			m.Insert(v, m.eval(f, element.Key()), m.eval(f, element.Value()))
		}
	case reflect.Array, reflect.Slice:
		length := max(t.Len, 0)
		for _, element := range n.Elements() {
			if element.Int < 0 || element.Int > maxRunSteps {
				m.Exhaust()
			}
			length = max(length, element.Int+1)
		}
		elems := m.Allocate(int(length))
		for _, element := range n.Elements() {
			elems[element.Int] = m.eval(f, element.Value())
		}
		if v = Slice(elems); t.Kind == reflect.Array {
			v = Array(elems)
		}
	default:
		return unsupported()
	}
	return v
}

func (m *Machine) binary(f *frame, n *ir.Node) Value {
	left, right := n.Left(), n.Right()
	a := m.eval(f, left)
	switch n.Token {
	case token.LAND, token.LOR:
		if !a.Known() || (a.bits != 0) == (n.Token == token.LOR) {
			return a
		}
		return m.eval(f, right)
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
	default:
		return m.Arithmetic(n.Token, a, m.eval(f, right))
	}
	b := m.eval(f, right)
	if isSetting(right) {
		m.Compared(a, b)
	}
	if isSetting(left) {
		m.Compared(b, a)
	}
	if n.Token != token.EQL && n.Token != token.NEQ {
		return m.ordered(n.Token, a, b)
	}
	equal := Derive(Bool(false), a, b)
	if !f.isInterface(left) && !f.isInterface(right) || m.world.identical(a.Type, b.Type) {
		equal = m.Equal(a, b)
	}
	if n.Token == token.NEQ {
		return unary(token.NOT, equal)
	}
	return equal
}

// isSetting leaves out the loop counters that a key's length is compared with.
func isSetting(n *ir.Node) bool {
	return !n.Type.IsInteger() || n.Op != ir.Local && n.Op != ir.Binary
}

// isInterface is false for nil, whose node has an interface type.
func (f *frame) isInterface(n *ir.Node) bool {
	return n.Op != ir.Zero && f.types.resolve(n.Type).Kind == reflect.Interface
}

func (m *Machine) assert(f *frame, n *ir.Node) Value {
	v := m.eval(f, n.Operand())
	holds := m.is(v, f.types.resolve(n.Type))
	switch {
	case !holds.Known():
		return holds
	case holds.bits != 0 && n.CommaOK:
		return Tuple(v, holds)
	case n.CommaOK:
		return Tuple(Value{}, holds)
	case holds.bits == 0:
		m.Panic("a type assertion fails")
	}
	return v
}
