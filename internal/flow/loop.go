package flow

import (
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxUnrolled bounds the elements of a list that a loop visits one by one.
const maxUnrolled = 256

// within runs body in a new scope.
func (m *machine) within(s *describe.Scope, body func()) {
	mark, made, since := m.Heap.Mark(), len(m.seen.Producers), m.since
	s.Parent, s.Born, s.Branches = m.repeat, m.Heap.Now(), m.branches
	s.Goroutine, s.Began = m.goroutine, mark
	if m.repeat = s; s.Loop {
		m.since = s.Born
	}
	body()
	m.endPass(s)
	m.repeat, m.since = s.Parent, since
	if made < len(m.seen.Producers) {
		m.noteKept(s.Born, mark)
	}
}

// pass runs one pass through a loop's body, and reports whether only a failure leads to another.
func (m *machine) pass(n, body *ir.Node) (retry bool) {
	target, j := jump{ir.Continue, n.Int}, m.junction()
	m.frame.setJump(target, j)
	m.exec(body)
	delete(m.frame.jumps, target)
	if !m.dead {
		if m.repeat != nil && m.repeat.At.Node == n {
			m.repeat.Completes = true
		}
		m.arrive(j, nil)
	}
	retry = !slices.ContainsFunc(j.outcomes, func(o value.Outcome) bool { return o.Guard.Rank() < value.Success })
	m.land(j)
	return retry
}

// repeatedly runs a loop's body as if any number of times; enter binds its variables for a pass.
func (m *machine) repeatedly(n, body *ir.Node, mayRetry bool, enter func() value.Value) {
	run := func() {
		s := &describe.Scope{At: m.origin(n), Loop: true}
		if m.plan.Wants(m.frame.Func) {
			s.Again = m.rerun(n, body, enter)
		}
		m.within(s, func() {
			post := postOf(n)
			m.generalize(body)
			m.generalize(post)
			s.Item = enter()
			s.Retry = m.pass(n, body) && mayRetry
			m.exec(post)
		})
	}
	m.twiceIfCarried(run)
}

// twiceIfCarried runs a pass of a loop, and then another if the first leaves a list, a string or a map for the next,
// as with a batch that one case of a select fills and another sends.
func (m *machine) twiceIfCarried(run func()) {
	mark := m.Heap.Mark()
	run()
	if m.dead || m.replaying || !m.plan.Wants(m.frame.Func) {
		return
	}
	carried := false
	m.Heap.Changed(mark, func(c *value.Cell) {
		carried = carried || c.Type.Kind == reflect.Slice || c.Type.Kind == reflect.String || c.Type.Kind == reflect.Map
	})
	if carried {
		m.replaying = true
		m.when(m.perhaps(), run)
		m.replaying = false
	}
}

// postOf returns the post statement of a loop, or nil. It leaves out the two that are allowed for
// elsewhere: the i++ of a variable that the loop declares, and a wait such as <-ticker.C.
func postOf(loop *ir.Node) *ir.Node {
	if loop.Op != ir.Loop || loop.Post() == nil {
		return nil
	}
	post := loop.Post()
	isOwn := func(local *ir.Node) bool { return isLocal(post.Left(), local) }
	if post.Op == ir.Receive || post.Op == ir.Update && slices.ContainsFunc(loop.LoopVariables(), isOwn) {
		return nil
	}
	return post
}

// isLocal reports whether n is the given local variable.
func isLocal(n, local *ir.Node) bool { return n.Op == ir.Local && n.Int == local.Int }

// progress reports whether a loop may change a variable that it declares, and whether that
// is by a step from its last value, as in i++ or i, j = i+1, j-1.
func progress(loop, local *ir.Node) (changes, steps bool) {
	is := func(n *ir.Node) bool { return isLocal(n.Root(), local) }
	visit := func(n *ir.Node) bool {
		switch {
		case slices.ContainsFunc(n.Targets(), is):
			changes = true
			steps = steps || n.Op == ir.Update || slices.ContainsFunc(n.Values(), func(v *ir.Node) bool { return v.Op == ir.Binary && is(v.Left()) })
		case n.Op == ir.Addr && is(n.Operand()), n.Op == ir.Closure && slices.ContainsFunc(n.Captured(), is):
			changes = true
		}
		return !steps && n.Op != ir.Closure
	}
	if ir.Walk(loop.Post(), visit); !changes {
		ir.Walk(loop.Body(), visit)
	}
	return changes, steps
}

// generalize makes the local numbers and booleans that a loop changes unknown beforehand, since its
// one pass stands for any. Otherwise a test such as "if n > 0" would be decided as in the first pass.
func (m *machine) generalize(body *ir.Node) {
	ir.Walk(body, func(n *ir.Node) bool {
		m.Heap.Work++
		for _, target := range n.Targets() {
			if target.Op != ir.Local || !target.Type.IsInteger() && target.Type.Kind != reflect.Bool {
				continue
			}
			if cell := m.frame.cells[target.Int]; cell != nil && (cell.Value().All(calc.IsConst) || n.Op == ir.Update && cell.Value().Any(calc.IsFresh)) {
				later := m.Heap.Unknown(target.Type, m.origin(target))
				if n.Op == ir.Update {
					if n == body || slices.Contains(body.Statements(), n) { // in every pass
						later = m.markIfCounter(later, n)
					}
					m.Heap.Store(cell, value.Of(later))
				} else if target.Type.Name == "" { // a named type is a setting more often than a loop's state
					m.Heap.Store(cell, m.Heap.Join(cell.Value(), value.Of(later)))
				}
			}
		}
		return n.Op >= ir.Block
	})
}

// rerun returns a function that runs a loop again later, with the variables that it has now.
func (m *machine) rerun(n, body *ir.Node, enter func() value.Value) func() {
	cells, first, waits := m.frame.cells, m.task, m.task.Waits
	again := m.resume(n, func() bool {
		f := *m.frame
		f.cells, f.jumps, f.defers, f.exit = slices.Clone(cells), nil, nil, m.junction()
		m.frame = &f
		m.until(jump{ir.Break, n.Int}, func() { m.repeatedly(n, body, false, enter) })
		m.land(f.exit)
		if first.Waits > waits { // so would this task, in what follows the loop
			m.task.Waits++
		}
		return true
	})
	return func() { again() }
}

// perhaps returns a guard that may or may not hold.
func (m *machine) perhaps() value.Guard { return value.Guard{{Choice: m.Heap.NewChoice(2), Option: 1}} }

// asRange returns the range loop that means the same as one which counts from zero to the length of a slice, or nil.
func (m *machine) asRange(n *ir.Node) *ir.Node {
	condition, post := n.Condition(), n.Post()
	if len(n.LoopVariables()) != 1 || condition == nil || condition.Op != ir.Binary || condition.Token != token.LSS || post == nil || post.Op != ir.Update {
		return nil
	}
	index, length := n.LoopVariables()[0], condition.Right()
	isIndex := func(n *ir.Node) bool { return isLocal(n, index) }
	if !isIndex(condition.Left()) || length.Op != ir.Builtin || length.Text != "len" || len(length.Args()) != 1 || !m.local(index).Value().All((*value.Atom).IsZero) ||
		!isIndex(post.Left()) || post.Token != token.ADD || post.Right().Op != ir.Const || post.Right().Int != 1 {
		return nil
	}
	list, steady := length.Args()[0], true
	ir.Walk(n.Body(), func(statement *ir.Node) bool {
		steady = steady && !slices.ContainsFunc(statement.Targets(), func(target *ir.Node) bool {
			return isIndex(target) || target.Op == ir.Local && target.Int == list.Int
		})
		return statement.Op >= ir.Block
	})
	if !steady || list.Type.Kind != reflect.Slice || list.Op != ir.Local || !m.local(list).Private {
		return nil
	}
	if m.ranges[n] == nil {
		same := *n
		same.Op, same.Kids = ir.Range, []*ir.Node{list, index, nil, n.Body()}
		m.ranges[n] = &same
	}
	return m.ranges[n]
}

// loop runs a for statement without a range clause. Its condition decides nothing: the body may or may not run.
func (m *machine) loop(n *ir.Node) {
	if same := m.asRange(n); same != nil {
		m.rangeLoop(same)
		return
	}
	condition, body := n.Condition(), n.Body()
	enter := func() value.Value {
		for _, local := range n.LoopVariables() { // one that the loop leaves alone keeps its value
			switch changes, steps := progress(n, local); {
			case steps && local.Type.IsInteger():
				m.declare(local, value.Of(m.Fresh(m.Heap.Unknown(local.Type, m.origin(local)), calc.Counter)))
			case changes && (local.Type.IsInteger() || n.Post() != nil):
				m.declare(local, m.Unknown(local.Type, m.origin(local)))
			}
		}
		if condition != nil {
			m.eval(condition) // for its effects; what it says of the first pass need not hold for the others
		}
		return nil
	}
	m.until(jump{ir.Break, n.Int}, func() {
		m.when(m.perhaps(), func() { m.repeatedly(n, body, true, enter) })
	})
}
