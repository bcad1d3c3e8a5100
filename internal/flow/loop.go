package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxUnrolled bounds the elements of a list that a loop visits one by one.
const maxUnrolled = 256

// scope is code that may run many times: a loop's body, a request handler or some other callback.
type scope struct {
	parent   *scope
	at       value.Origin
	born     int
	branches int // those under way when it began
	handler  string
	callback bool           // nothing is known of when it runs
	loop     bool           // a loop that is not run item by item
	batch    bool           // the messages of one batch
	retry    bool           // a loop that goes round again only after a failure
	item     value.Value    // what a range loop visits
	feeds    []value.Origin // the channel sends whose items it has received
	again    func()         // runs a loop once more
}

// within runs body in a new scope.
func (m *machine) within(s *scope, body func()) {
	mark, made := m.heap.Mark(), len(m.producers)
	s.parent, s.born, s.branches = m.repeat, m.heap.Now(), m.branches
	m.repeat = s
	body()
	m.repeat = s.parent
	if made < len(m.producers) {
		m.noteKept(s, mark)
	}
}

// pass runs one pass through a loop's body, and reports whether only a failure leads to another.
func (m *machine) pass(n, body *ir.Node) (retry bool) {
	target, j := jump{ir.Continue, n.Int}, m.junction()
	m.frame.setJump(target, j)
	m.exec(body)
	delete(m.frame.jumps, target)
	if !m.dead {
		m.arrive(j, nil)
	}
	retry = !slices.ContainsFunc(j.outcomes, func(o value.Outcome) bool { return o.Guard.Rank() < value.Success })
	m.land(j)
	return retry
}

// repeatedly runs a loop's body as if any number of times; enter binds its variables for a pass.
// The body is run twice if the first pass leaves something for the next, as in a batch that one case of a select fills and another sends.
func (m *machine) repeatedly(n, body *ir.Node, mayRetry bool, enter func() value.Value) {
	run := func() {
		s := &scope{at: m.origin(n), loop: true}
		if m.index.relevant(m.frame.Func) {
			s.again = m.rerun(n, body, enter)
		}
		m.within(s, func() {
			s.item = enter()
			s.retry = m.pass(n, body) && mayRetry
		})
	}
	m.widen(body)
	mark := m.heap.Mark()
	run()
	if m.dead || m.replaying || !m.index.relevant(m.frame.Func) {
		return
	}
	carried := false
	m.heap.Changed(mark, func(c *value.Cell) {
		carried = carried || c.Type.Kind == reflect.Slice || c.Type.Kind == reflect.String || c.Type.Kind == reflect.Map
	})
	if carried {
		m.replaying = true
		m.when(m.anyway(), run)
		m.replaying = false
	}
}

// widen makes the numbers and booleans that a loop changes unknown beforehand, since its one pass stands for any.
func (m *machine) widen(body *ir.Node) {
	ir.Walk(body, func(n *ir.Node) bool {
		m.heap.Work++
		for _, target := range n.Targets() {
			if target.Op != ir.Local || !target.Type.IsInteger() && target.Type.Kind != reflect.Bool {
				continue
			}
			if cell := m.frame.cells[target.Int]; cell != nil && cell.Value().All(isConst) {
				later := m.heap.Unknown(target.Type, m.origin(target))
				if n.Op == ir.Update {
					m.heap.Store(cell, value.Of(m.counted(later, n)))
				} else if target.Type.Name == "" { // a named type is a setting more often than a loop's state
					m.heap.Store(cell, m.heap.Join(cell.Value(), value.Of(later)))
				}
			}
		}
		return n.Op >= ir.Block
	})
}

// rerun returns a function that runs a loop again later, with the variables that it has now.
func (m *machine) rerun(n, body *ir.Node, enter func() value.Value) func() {
	cells := m.frame.cells
	return m.postpone(func() {
		f := *m.frame
		f.cells, f.jumps, f.defers, f.exit = slices.Clone(cells), nil, nil, m.junction()
		m.frame = &f
		m.until(jump{ir.Break, n.Int}, func() { m.repeatedly(n, body, false, enter) })
		m.land(f.exit)
	})
}

// anyway returns a guard that may or may not hold.
func (m *machine) anyway() value.Guard { return value.Guard{{Choice: m.heap.NewChoice(2), Option: 1}} }

func (m *machine) loop(n *ir.Node) {
	condition, body := n.Kids[0], n.Kids[2]
	enter := func() value.Value {
		for _, local := range n.Kids[3].Kids {
			if local.Type.IsInteger() {
				m.declare(local, value.Of(m.fresh(m.heap.Unknown(local.Type, m.origin(local)), counter)))
			} else if n.Kids[1] != nil {
				m.declare(local, m.unknown(local.Type, m.origin(local)))
			}
		}
		if condition != nil {
			m.eval(condition) // for its effects; what it says of the first pass need not hold for the others
		}
		return nil
	}
	m.until(jump{ir.Break, n.Int}, func() {
		m.when(m.anyway(), func() { m.repeatedly(n, body, true, enter) })
	})
}

func (m *machine) rangeLoop(n *ir.Node) {
	operand := m.eval(n.Kids[0])
	if m.dead {
		return
	}
	m.until(jump{ir.Break, n.Int}, func() {
		if n.Kids[0].Type.Kind == reflect.Chan {
			m.when(m.anyway(), func() {
				m.repeatedly(n, n.Kids[3], false, func() value.Value {
					m.bind(n.Kids[1], m.receive(operand, n.Kids[0].Type.Elem, m.origin(n)))
					return nil
				})
			})
			return
		}
		m.each(operand, func(a value.Alt) []value.Value {
			m.rangeOver(n, a.Atom)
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

func (m *machine) rangeOver(n *ir.Node, operand *value.Atom) {
	if operand.Kind == value.Func && operand.Closure.Body != nil && m.iterate(n, operand.Closure) {
		return
	}
	items := m.items(operand, localType(n.Kids[1]), localType(n.Kids[2]), m.origin(n))
	for i, it := range items {
		enter := func() value.Value {
			if n.Kids[0].Type.Kind == reflect.Func && operand.Kind == value.List && n.Kids[2] == nil { // a library's iterator, modelled as a list
				it.key = it.value
			}
			if isFresh(it.key[0].Atom) && n.Kids[0].Type.Kind != reflect.Map && it.key[0].Origin == m.origin(n) {
				it.key[0].Opaque.Fresh.Born = m.heap.Now() // the index is new in each pass
			}
			m.bind(n.Kids[1], it.key)
			m.bind(n.Kids[2], it.value)
			return slices.Concat(it.key, it.value)
		}
		saved := m.iteration
		m.iteration = mix(saved, uint64(i))
		m.when(it.when, func() {
			switch {
			case it.many:
				m.repeatedly(n, n.Kids[3], n.Kids[0].Type.IsInteger(), enter)
			case len(items) == 1:
				enter()
				m.pass(n, n.Kids[3])
			default:
				s := &scope{at: m.origin(n)}
				m.within(s, func() {
					s.item = enter()
					s.retry = m.pass(n, n.Kids[3]) // it tries one thing after another
				})
			}
		})
		if m.iteration = saved; m.dead || m.exhausted() {
			return
		}
	}
}

// yield is the state of the function that a range loop passes to an iterator.
type yield struct{ run func(args []value.Value) }

// iterate runs a range loop over a function that can be followed.
func (m *machine) iterate(n *ir.Node, iterator *value.Closure) (ran bool) {
	f := m.frame
	body := m.heap.Unknown(ir.Invalid, m.origin(n))
	body.Opaque.NonNil = true
	body.Opaque.Handle = yield{func(args []value.Value) {
		inner := m.frame
		m.frame, ran = f, true
		for i, arg := range args[:min(len(args), 2)] {
			m.bind(n.Kids[1+i], arg)
		}
		m.maybe(func() { m.pass(n, n.Kids[3]) })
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
		m.declare(local, m.heap.Copy(v))
	}
}

// items lists what a range over a visits.
func (m *machine) items(a *value.Atom, keyType, valueType *ir.Type, at value.Origin) []item {
	index := func() value.Value {
		key := m.heap.Unknown(keyType, at)
		if keyType.IsInteger() && a.Type.Kind != reflect.Map {
			key = m.fresh(key, counter)
		}
		return value.Of(key)
	}
	var out []item
	switch {
	case a.Kind == value.Nil:
	case a.Kind == value.List && len(a.Elems) <= maxUnrolled && !m.exhausted():
		counted := true
		for i, e := range a.Elems {
			counted = counted && !e.Many && len(e.When) == 0
			it := item{index(), m.element(e.Cell, at), e.When, e.Many}
			if counted {
				it.key = value.Of(&value.Atom{Kind: value.Const, Type: value.IntType, Origin: at, Int: int64(i)})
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
		for _, rest := range a.Object.Rest.Value() {
			if rest.Kind == value.Unknown {
				out = append(out, item{index(), value.Of(m.heap.Part(rest.Atom, "[]", valueType)), m.anyway(), true})
			}
		}
	default:
		it := item{index(), m.unknown(valueType, at), m.anyway(), true}
		if a.Kind == value.Unknown {
			it.value, it.when = value.Of(m.heap.Part(a, "[]", valueType)), m.inhabited(a)
		}
		out = append(out, it)
	}
	return out
}

// inhabited returns the guard that an unknown list has any elements.
func (m *machine) inhabited(list *value.Atom) value.Guard {
	strength := value.NoDefault
	if list.Opaque.Optional {
		strength = value.Implied
	}
	return value.Guard{{Choice: m.heap.Ask(list, "has elements", false, strength), Option: 1}}
}
