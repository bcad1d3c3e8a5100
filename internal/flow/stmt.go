package flow

import (
	"go/token"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// jump names the target of a break, continue or goto.
type jump struct {
	op     ir.Op
	number int64
}

// exec runs a statement, which may be nil.
func (m *machine) exec(n *ir.Node) {
	if n == nil || m.dead {
		return
	}
	switch n.Op {
	case ir.Block:
		m.block(n)
	case ir.Declare:
		m.declare(n.Variable(), m.zero(n.Variable().Type, m.origin(n)))
	case ir.Assign, ir.Define:
		m.assign(n)
	case ir.Update:
		m.update(n)
	case ir.Send:
		m.sendOn(m.eval(n.Operand()), m.owned(n.Value()), m.origin(n))
	case ir.If:
		m.conditional(n)
	case ir.Loop:
		m.loop(n)
	case ir.Range:
		m.rangeLoop(n)
	case ir.Switch:
		m.until(jump{ir.Break, n.Int}, func() { m.cases(n.Cases(), 0) })
	case ir.Select:
		m.until(jump{ir.Break, n.Int}, func() { m.selectCases(n.Cases()) })
	case ir.Break, ir.Continue, ir.Goto:
		if j := m.frame.jumps[jump{n.Op, n.Int}]; j != nil {
			m.arrive(j, nil)
		}
		m.dead = true
	case ir.Return:
		m.leave(n)
	case ir.Go:
		call := m.prepare(n.Postponed())
		m.spawn(n, func() { m.frame.discards = n.Postponed(); call() })
	case ir.Defer:
		call := m.prepare(n.Postponed())
		if discard := func() { m.frame.discards = n.Postponed(); call() }; m.frame.failing {
			m.frame.onFailure = append(m.frame.onFailure, discard)
		} else {
			m.frame.defers = append(m.frame.defers, discard)
		}
	case ir.Fallthrough, ir.Label:
	default:
		m.frame.discards = n
		m.evalAll(n)
	}
}

func (m *machine) block(n *ir.Node) {
	for _, kid := range n.Statements() {
		if kid.Op == ir.Label {
			m.frame.setJump(jump{ir.Goto, kid.Int}, m.junction())
		}
	}
	m.statements(n.Statements())
}

// statements runs the rest of a block. What follows a label that is jumped back to is the body of a loop.
func (m *machine) statements(list []*ir.Node) {
	for i, n := range list {
		if n.Op != ir.Label {
			m.exec(n)
			continue
		}
		target := jump{ir.Goto, n.Int}
		m.land(m.frame.jumps[target])
		delete(m.frame.jumps, target)
		rest, loops := &ir.Node{Op: ir.Block, Kids: list[i+1:]}, false
		ir.Walk(rest, func(inner *ir.Node) bool {
			loops = loops || inner.Op == ir.Goto && inner.Int == n.Int
			return inner.Op >= ir.Block
		})
		if loops && !m.dead {
			m.generalize(rest)
			m.within(&describe.Scope{At: m.origin(n), Callback: true}, func() { m.statements(rest.Statements()) })
			return
		}
	}
}

// until runs body, and lands the paths that jump to target after it.
func (m *machine) until(target jump, body func()) {
	j := m.junction()
	m.frame.setJump(target, j)
	body()
	delete(m.frame.jumps, target)
	m.land(j)
}

func (m *machine) declare(local *ir.Node, v value.Value) {
	cell := m.Heap.NewCell(local.Type, calc.Assigned(v, local.Type))
	cell.Private = true
	m.frame.cells[local.Int] = cell
}

// values evaluates a list of expressions, or one that yields several values, to be assigned to count targets.
func (m *machine) values(list []*ir.Node, count int, at *ir.Node) []value.Value {
	var out []value.Value
	if len(list) == 1 && count > 1 {
		out = m.evalAll(list[0])
	} else {
		for _, n := range list {
			out = append(out, m.owned(n))
		}
	}
	for len(out) < count { // after a type error, or a call that does not return
		out = append(out, m.Unknown(ir.Invalid, m.origin(at)))
	}
	return out[:count]
}

func (m *machine) assign(n *ir.Node) {
	targets := n.Assigned()
	if len(targets) == 1 && targets[0] == nil {
		m.frame.discards = n.Values()[0]
	}
	values := m.values(n.Values(), len(targets), n)
	for i, target := range targets {
		switch {
		case target == nil || m.dead:
		case n.Defines(i) && target.Op == ir.Local:
			m.declare(target, values[i])
		default:
			m.assignTo(target, values[i])
		}
	}
}

func (m *machine) update(n *ir.Node) {
	target := n.Left()
	old, operand := m.eval(target), m.eval(n.Right())
	once := m.repeat == nil || target.Op == ir.Local && m.local(target).Born > m.repeat.Born // each pass has its own variable
	if once && !target.Type.IsInteger() {
		m.assignTo(target, m.Arithmetic(n.Token, old, operand, target.Type, m.origin(n)))
		return
	}
	// It may run any number of times, so the result is not one value.
	a := m.Heap.Unknown(target.Type, m.origin(n))
	m.assignTo(target, value.Of(a))
	if m.repeat != nil || target.Op != ir.Local {
		m.markIfCounter(a, n)
	}
}

// markIfCounter marks a as fresh if the update that gives it counts upwards.
func (m *machine) markIfCounter(a *value.Atom, update *ir.Node) *value.Atom {
	if a.Type.IsInteger() && update.Token == token.ADD && update.Right().Op == ir.Const && update.Left().Op != ir.Index {
		return m.Fresh(a, calc.Counter)
	}
	return a
}

func (m *machine) conditional(n *ir.Node) {
	m.frame.testing = n
	condition := m.Truth(m.eval(n.Condition()))
	m.frame.testing = nil
	if m.dead {
		return
	}
	if answer, ok := calc.Decided(condition); ok {
		taken, skipped := n.Body(), n.Else()
		if answer == 0 {
			taken, skipped = skipped, taken
		}
		if n.Condition().Op == ir.Const { // only then is the other branch dead
			ir.Walk(skipped, func(n *ir.Node) bool { m.judged[n] = true; return true })
		}
		m.frame.decided = condition
		m.blame(skipped, condition, calc.IsNil)
		m.exec(taken)
		m.blame(taken, condition, calc.IsFresh)
		return
	}
	m.branch(condition, value.NoDefault,
		func() []value.Value { m.exec(n.Body()); return nil },
		func() []value.Value { m.exec(n.Else()); return nil })
}

// blame adds the values that decided a condition to the history of what a branch assigns, where that satisfies test.
// So in a wrapper with
//
//	if key != "" { msg.Key = []byte(key) }
//
// the nil that stays in msg.Key is traced to the caller who passed "". The same goes for a UUID that a taken branch makes up.
func (m *machine) blame(branch *ir.Node, condition value.Value, test func(*value.Atom) bool) {
	if branch == nil || branch.Op != ir.Block || m.dead {
		return
	}
	for _, n := range branch.Statements() {
		for _, target := range n.Targets() {
			if root := target.Root(); root.Op != ir.Local || m.frame.cells[root.Int] == nil || target.Op == ir.Index {
				continue
			}
			for _, p := range m.places(target) {
				if v := p.cell.Value(); v.All(test) {
					m.Heap.Store(p.cell, because(v, condition))
				}
			}
		}
	}
}

// because returns v with the condition among the parts that it comes from.
func because(v, condition value.Value) value.Value {
	return v.Map(func(a value.Alt) *value.Atom {
		blamed := *a.Atom
		blamed.Parts = slices.Concat(a.Parts, condition)
		return &blamed
	})
}

// cases runs the clauses of a switch from the given one on.
func (m *machine) cases(clauses []*ir.Node, from int) {
	byDefault := slices.IndexFunc(clauses, func(c *ir.Node) bool { return c.Condition() == nil })
	if from == byDefault {
		from++
	}
	if from == len(clauses) {
		m.clause(clauses, byDefault)
		return
	}
	otherwise := value.NoDefault
	if byDefault >= 0 {
		otherwise = value.Implied
	}
	condition := m.eval(clauses[from].Condition())
	if !m.dead {
		m.branch(condition, otherwise,
			func() []value.Value { m.clause(clauses, from); return nil },
			func() []value.Value { m.cases(clauses, from+1); return nil })
	}
}

func (m *machine) clause(clauses []*ir.Node, i int) {
	for ; 0 <= i && i < len(clauses); i++ {
		body := clauses[i].Body()
		m.exec(body)
		if list := body.Statements(); len(list) == 0 || list[len(list)-1].Op != ir.Fallthrough {
			return
		}
	}
}

func (m *machine) selectCases(clauses []*ir.Node) {
	m.task.Waits++
	if len(clauses) == 0 {
		return
	}
	which, guards := m.Heap.NewChoice(len(clauses)), make([]value.Guard, len(clauses))
	for i := range guards {
		guards[i] = value.Guard{{Choice: which, Option: i}}
	}
	m.branches++
	defer func() { m.branches-- }()
	m.fork(guards, func(i int) []value.Value {
		m.exec(clauses[i].Condition())
		m.exec(clauses[i].Body())
		return nil
	})
}
