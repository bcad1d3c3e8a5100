package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

func (m *machine) rangeLoop(n *ir.Node) {
	operand := m.eval(n.Operand())
	if m.dead {
		return
	}
	m.until(jump{ir.Break, n.Int}, func() {
		if n.Operand().Type.Kind == reflect.Chan {
			m.when(m.perhaps(), func() {
				m.repeatedly(n, n.Body(), false, func() value.Value {
					m.bind(n.Key(), m.receive(operand, n.Operand().Type.Elem, m.origin(n)))
					return nil
				})
			})
			return
		}
		m.each(operand, func(a value.Alt) []value.Value {
			m.rangeOver(n, operand, a.Atom)
			return nil
		})
	})
}

// item is one pass of a range loop.
type item struct {
	key, value value.Value
	when       value.Guard
	many       bool
}

// rangeOver runs a loop over operand, which is one alternative of whole.
func (m *machine) rangeOver(n *ir.Node, whole value.Value, operand *value.Atom) {
	if operand.Kind == value.Func && m.iterate(n, operand.Closure) {
		return
	}
	if operand.Kind == value.Func && operand.Closure.Body == nil && m.graph.Followable(operand.Closure.Sym.Pkg) {
		operand = m.withQuestions(operand.Type, m.origin(n), m.Pending(bodyOf(operand.Closure.Sym.Ref)))[0][0].Atom
	}
	// The iterator of slices.Values is modelled as its list, and yields the elements where a list has the indexes.
	onlyValues := n.Operand().Type.Kind == reflect.Func && (operand.Kind == value.List || operand.Type.Kind == reflect.Slice) && n.Value() == nil
	element := n.Value()
	if onlyValues {
		element = n.Key()
	}
	items := m.items(operand, localType(n.Key()), localType(element), m.origin(n))
	for i, it := range items {
		enter := func() value.Value {
			m.noteRange(n, whole, operand)
			if onlyValues {
				it.key = it.value
			}
			if calc.IsFresh(it.key[0].Atom) && n.Operand().Type.Kind != reflect.Map && it.key[0].Origin == m.origin(n) {
				it.key[0].Opaque.Fresh.Born = m.Heap.Now() // the index is new in each pass
			}
			m.bind(n.Key(), it.key)
			m.bind(n.Value(), it.value)
			return slices.Concat(it.key, it.value)
		}
		saved := m.iteration
		m.iteration = calc.Mix(saved, uint64(i))
		m.when(it.when, func() {
			switch {
			case it.many:
				m.repeatedly(n, n.Body(), n.Operand().Type.IsInteger(), enter)
			case len(items) == 1:
				enter()
				m.pass(n, n.Body())
			default:
				s := &describe.Scope{At: m.origin(n)}
				m.within(s, func() {
					s.Item = enter()
					s.Retry = m.pass(n, n.Body()) // it tries one thing after another
				})
			}
		})
		if m.iteration = saved; m.dead {
			return
		}
	}
}

// yield is the state of the function that a range loop passes to an iterator.
type yield struct{ run func(args []value.Value) }

// iterate runs a range loop over a function that can be followed.
func (m *machine) iterate(n *ir.Node, iterator *value.Closure) (ran bool) {
	f := m.frame
	body := m.Heap.Unknown(ir.Invalid, m.origin(n))
	body.Opaque.NonNil = true
	body.Opaque.Handle = &yield{func(args []value.Value) {
		inner := m.frame
		m.frame, ran = f, true
		for i, arg := range args[:min(len(args), 2)] {
			m.bind([]*ir.Node{n.Key(), n.Value()}[i], arg)
		}
		m.maybe(func() { m.pass(n, n.Body()) })
		m.frame = inner
	}}
	m.callClosure(iterator, []value.Value{value.Of(body)}, m.origin(n), ir.Invalid)
	return ran
}

func localType(local *ir.Node) *ir.Type {
	if local == nil {
		return ir.Invalid
	}
	return local.Type
}

func (m *machine) bind(local *ir.Node, v value.Value) {
	if local != nil {
		m.declare(local, m.Heap.Copy(v))
	}
}

// items lists what a range over a visits.
func (m *machine) items(a *value.Atom, keyType, valueType *ir.Type, at value.Origin) []item {
	index := func() value.Value {
		key := m.Heap.Unknown(keyType, at)
		if a.Kind == value.Unknown && !keyType.IsInteger() {
			key.Opaque.Questions = a.Opaque.Questions
		}
		if keyType.IsInteger() && a.Type.Kind != reflect.Map && a.Type.Kind != reflect.Func { // what those give may be an ID
			key = m.Fresh(key, calc.Counter)
		}
		return value.Of(key)
	}
	var out []item
	switch {
	case a.Kind == value.Nil:
	case a.Kind == value.List && len(a.Elems) <= maxUnrolled && !m.exhausted():
		counted := !a.Growing
		for i, e := range a.Elems {
			counted = counted && !e.Many && len(e.When) == 0
			it := item{index(), m.element(e.Cell, at), e.When, e.Many}
			if counted {
				it.key = value.Of(&value.Atom{Kind: value.Const, Type: value.IntType, Origin: at, Int: int64(i)})
			} else {
				m.indexes[it.key[0].Opaque] = e.Cell
			}
			out = append(out, it)
		}
	case a.Kind == value.Map && !m.exhausted():
		for _, e := range a.Object.Entries {
			for _, entry := range e.Cell.Value() {
				if when := entry.When; entry.Atom != value.Absent && e.Key != nil {
					entry.When = nil
					out = append(out, item{value.Of(e.Key), value.Value{entry}, when, e.Key.Kind == value.Unknown})
				}
			}
		}
		for _, rest := range m.observe(a.Object.Rest.Value(), spot{owner: a.Object}, a.Type, at.Node) {
			if rest.Kind == value.Unknown {
				out = append(out, item{index(), value.Of(m.Heap.Item(rest.Atom, "[]", valueType)), m.perhaps(), true})
			}
		}
	default:
		it := item{index(), m.Unknown(valueType, at), m.perhaps(), true}
		if a.Kind == value.List || a.Kind == value.Map {
			it.value = value.Of(m.CutShort(valueType, at))
		}
		if a.Kind == value.Unknown {
			it.value, it.when = value.Of(m.Heap.Item(a, "[]", valueType)), m.Inhabited(a)
		}
		out = append(out, it)
	}
	return out
}
