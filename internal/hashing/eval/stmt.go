package eval

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// jump is how a statement ended: with a Break, Continue, Goto, Fallthrough or Return node, or nil.
type jump = *ir.Node

// exec runs the statement, which may be nil.
func (m *Machine) exec(f *frame, n *ir.Node) jump {
	if n == nil {
		return nil
	}
	m.Spend(1)
	switch n.Op {
	case ir.Block:
		return m.block(f, n)
	case ir.Declare:
		for _, local := range n.Kids {
			m.declare(f, local, Value{})
		}
	case ir.Assign, ir.Define:
		m.assign(f, n)
	case ir.Update:
		target := m.target(f, n.Left())
		operand := m.eval(f, n.Right())
		m.set(target, m.Arithmetic(n.Token, m.get(target).As(f.types.resolve(n.Left().Type)), operand))
	case ir.If:
		condition := m.eval(f, n.Condition())
		if !condition.Known() && m.onlyObserves(f, n) {
			return nil
		}
		if m.Truth(condition) {
			return m.exec(f, n.Body())
		}
		return m.exec(f, n.Else())
	case ir.Loop:
		return m.loop(f, n)
	case ir.Range:
		return m.rangeLoop(f, n)
	case ir.Switch:
		return m.switchCases(f, n)
	case ir.Return:
		for i, v := range m.values(f, n.Returned(), len(f.fn.Results)) {
			m.Store(m.place(f, f.fn.Results[i]), v)
		}
		return n
	case ir.Break, ir.Continue, ir.Goto, ir.Fallthrough:
		return n
	case ir.Defer:
		m.deferCall(f, n.Postponed())
	case ir.Go:
		m.forget(Unknown("another goroutine"), m.operands(f, n.Postponed())...)
	case ir.Send:
		m.Lock(&m.races.channels)
		m.forget(Unknown("another goroutine"), m.operands(f, n)...)
	case ir.Select:
		m.Need(Unknown("a select statement"))
	case ir.Label:
	default:
		m.eval(f, n)
	}
	return nil
}

func (m *Machine) block(f *frame, n *ir.Node) jump {
	statements := n.Statements()
	for i := 0; i < len(statements); i++ {
		j := m.exec(f, statements[i])
		if j == nil {
			continue
		}
		if j.Op != ir.Goto {
			return j
		}
		i = slices.IndexFunc(statements, func(kid *ir.Node) bool { return kid.Op == ir.Label && kid.Int == j.Int })
		if i < 0 {
			return j
		}
	}
	return nil
}

// declare makes the local variable anew, unless it is nil.
func (m *Machine) declare(f *frame, local *ir.Node, v Value) {
	if local != nil && local.Op == ir.Local {
		f.slots[local.Int] = m.newCell(v)
	}
}

// target is the left side of an assignment: a variable, or else an element of a map.
type target struct {
	cell            *Value
	dictionary, key Value
}

func (m *Machine) target(f *frame, n *ir.Node) target {
	if n.Op == ir.Index && f.types.resolve(n.Operand().Type).Kind == reflect.Map {
		return target{dictionary: m.eval(f, n.Operand()), key: m.eval(f, n.Key())}
	}
	if n.Op == ir.Unknown || n.Op == ir.Index && f.types.resolve(n.Operand().Type).Kind == reflect.Invalid {
		m.Need(unsupported())
	}
	return target{cell: m.place(f, n)}
}

func (m *Machine) get(t target) Value {
	if t.cell != nil {
		return *t.cell
	}
	v, _ := m.Lookup(t.dictionary, t.key)
	return v
}

func (m *Machine) set(t target, v Value) {
	if t.cell != nil {
		m.Store(t.cell, v)
	} else {
		m.Insert(t.dictionary, t.key, v)
	}
}

// values evaluates count expressions, or one that has count results, or none.
func (m *Machine) values(f *frame, nodes []*ir.Node, count int) []Value {
	if len(nodes) == 0 {
		return nil
	}
	values := make([]Value, count)
	if len(nodes) == count {
		for i, n := range nodes {
			values[i] = m.eval(f, n)
		}
		return values
	}
	results := m.eval(f, nodes[0])
	for i := range values {
		values[i] = results.Result(i)
	}
	return values
}

func (m *Machine) assign(f *frame, n *ir.Node) {
	left, right := n.Assigned(), n.Values()
	isNew := func(i int) bool { return left[i] == nil || n.Defines(i) }
	if len(left) == 1 && len(right) == 1 { // the common case needs no lists
		if v := m.eval(f, right[0]); isNew(0) {
			m.declare(f, left[0], v)
		} else {
			m.set(m.target(f, left[0]), v)
		}
		return
	}
	targets := make([]target, len(left))
	for i := range left {
		if !isNew(i) {
			targets[i] = m.target(f, left[i])
		}
	}
	for i, v := range m.values(f, right, len(left)) {
		if isNew(i) {
			m.declare(f, left[i], v)
		} else {
			m.set(targets[i], v)
		}
	}
}

// iterate runs a loop's body once. It reports whether the loop goes on, and if not, how the loop ends.
func (m *Machine) iterate(f *frame, loop *ir.Node) (more bool, end jump) {
	m.Spend(1)
	switch j := m.exec(f, loop.Body()); {
	case j == nil || j.Op == ir.Continue && j.Int == loop.Int:
		return true, nil
	case j.Op == ir.Break && j.Int == loop.Int:
		return false, nil
	default:
		return false, j
	}
}

func (m *Machine) loop(f *frame, n *ir.Node) jump {
	for n.Condition() == nil || m.Truth(m.eval(f, n.Condition())) {
		if more, end := m.iterate(f, n); !more {
			return end
		}
		for _, local := range n.LoopVariables() {
			m.declare(f, local, m.eval(f, local))
		}
		m.exec(f, n.Post())
	}
	return nil
}

func (m *Machine) rangeLoop(f *frame, n *ir.Node) (end jump) {
	more := true
	m.Range(m.eval(f, n.Operand()), func(key, v Value) bool {
		if more {
			m.declare(f, n.Key(), key)
			m.declare(f, n.Value(), v)
			more, end = m.iterate(f, n)
		}
		return more
	})
	return end
}

// Range calls yield, while it returns true, with what a range loop over the operand would have in its variables.
func (m *Machine) Range(operand Value, yield func(key, v Value) bool) {
	switch kind := m.Need(operand).Kind(); {
	case isInteger(kind):
		for i := uint64(0); m.Order(integer(operand.Type, i), operand) < 0 && yield(integer(operand.Type, i), Value{}); i++ {
		}
	case kind == reflect.String:
		for i, r := range operand.Text() {
			if !yield(Int(int64(i)), Int(int64(r)).With(operand.Marks)) {
				break
			}
		}
	case kind == reflect.Array || kind == reflect.Slice:
		if kind == reflect.Array {
			operand = m.SliceOf(operand)
		}
		elems := operand.Elems()
		for i := 0; i < len(elems) && yield(Int(int64(i)), m.Clone(elems[i]).With(operand.Marks)); i++ {
		}
	case kind == reflect.Map:
		m.rangeMap(operand, yield)
	case kind == reflect.Func:
		m.Need(m.Call(operand, Func(func(_ *Machine, args []Value) Value {
			args = append(args, Value{}, Value{})
			return Bool(yield(args[0], args[1]))
		})))
	default:
		m.Need(unsupported())
	}
}

func (m *Machine) switchCases(f *frame, n *ir.Node) jump {
	cases := n.Cases()
	chosen := slices.IndexFunc(cases, func(c *ir.Node) bool { return c.Condition() != nil && m.Truth(m.eval(f, c.Condition())) })
	if chosen < 0 {
		chosen = slices.IndexFunc(cases, func(c *ir.Node) bool { return c.Condition() == nil })
	}
	for ; chosen >= 0 && chosen < len(cases); chosen++ {
		switch j := m.exec(f, cases[chosen].Body()); {
		case j == nil || j.Op == ir.Break && j.Int == n.Int:
			return nil
		case j.Op != ir.Fallthrough:
			return j
		}
	}
	return nil
}
