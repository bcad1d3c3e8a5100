package flow

import (
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file tells goroutines apart, and notes which of them makes a send.

// asGoroutine returns body as the goroutine that a go statement or a library's call starts.
func (m *machine) asGoroutine(n *ir.Node, body func()) func() {
	if returnsItsError(n) && !m.startsGoroutine(n) {
		return body
	}
	g := &describe.Goroutine{Parent: m.goroutine, At: m.origin(n), Scope: m.repeat}
	g.Certain = n.Op == ir.Go
	if known.Of(callgraph.Called(n)).Has(known.Spawns) {
		g.Certain, g.Workers = !m.pace.limited[m.pace.group], m.pace.workers
	}
	if loop := m.ownLoop(); loop != nil && g.Certain {
		// A loop that holds a lock for the goroutine to release, or keeps a set of the keys under way, makes its items take turns.
		g.PerItem, g.Count = loop.Took.Passed() && loop.Locks <= 0 && !loop.Marks, m.loopCount(loop)
	}
	return func() {
		m.goroutine = g
		body()
		m.goroutine = g.Parent
	}
}

// returnsItsError reports whether a call takes a function that can fail and can fail itself, as a retry helper does. It has then waited for it.
func returnsItsError(call *ir.Node) bool {
	return call.Op == ir.Call && slices.ContainsFunc(calc.ResultTypes(call.Type), (*ir.Type).IsError) &&
		slices.ContainsFunc(call.Args(), func(arg *ir.Node) bool { return slices.ContainsFunc(arg.Type.Results, (*ir.Type).IsError) })
}

// startsGoroutine reports whether a call is of one of the program's functions that has a go statement, or a library's like of one.
func (m *machine) startsGoroutine(call *ir.Node) bool {
	helper := callgraph.Called(call)
	if !m.graph.Followable(helper.Pkg) {
		return false
	}
	fn := m.graph.Body(helper)
	return fn != nil && ir.Contains(fn.Body, func(n *ir.Node) bool {
		return n.Op == ir.Go || n.Op == ir.Call && known.Of(callgraph.Called(n)).Has(known.Spawns)
	})
}

// loopCount returns the number that a running loop counts up to, or nil.
func (m *machine) loopCount(loop *describe.Scope) value.Value {
	n := loop.At.Node
	if n.Op == ir.Range && n.Operand().Type.IsInteger() {
		return loop.Over
	}
	if n.Op != ir.Loop || n.Condition() == nil || n.Condition().Token != token.LSS && n.Condition().Token != token.LEQ {
		return nil
	}
	inner := m.frame
	defer func() { m.frame = inner }()
	for ; m.frame != nil; m.frame = m.frame.caller {
		if m.frame.Frame == loop.At.Frame {
			return m.eval(n.Condition().Right())
		}
	}
	return nil
}

// circumstances records the goroutine and the loops around a send. GoesRound is filled in as each of those loops ends its pass.
func (m *machine) circumstances(msg client.Message) describe.Circumstances {
	c := describe.Circumstances{Goroutine: m.goroutine, Tick: m.repeat}
	if g := m.goroutine; g != nil {
		c.Waited, c.Unseen = g.Waited, g.Unseen
	}
	for c.Tick != nil && !c.Tick.Ticked.MayBePassed() {
		c.Tick = c.Tick.Parent
	}
	if c.Loan = m.checkLoans(msg); !msg.Alone || m.repeat == nil {
		return c
	}
	var sent value.Milestone
	m.Heap.Pass(&sent)
	c.GoesRound = map[*describe.Scope]bool{}
	for loop := m.repeat; loop != nil; loop = loop.Parent {
		if loop.Ended > 0 { // it has only arranged for this code to be run
			c.GoesRound[loop] = true
		} else {
			loop.AtEnd = append(loop.AtEnd, func() { c.GoesRound[loop] = !m.dead && sent.MayBePassed() })
		}
	}
	return c
}

// possibleWaits returns the questions of what the functions do that a loop calls only for their effects. One may wait for the clock.
func (m *machine) possibleWaits(loop *describe.Scope) (questions []value.Question) {
	ir.Walk(loop.At.Node, func(n *ir.Node) bool {
		if n.Op == ir.Call && (n.Callee().Op == ir.FuncRef || n.Callee().Op == ir.Method) && m.graph.Followable(n.Callee().Sym.Pkg) &&
			(n.Type.Kind == reflect.Invalid && len(n.Type.Results) == 0 || isSignal(n.Type)) {
			questions = value.Also(questions, bodyOf(n.Callee().Sym.Ref))
		}
		return true
	})
	return questions
}

// askWhatRepeats seeks the loops and goroutines around the sends for which they make a difference.
func (m *machine) askWhatRepeats() {
	settled := map[*describe.Producer]bool{}
	for _, s := range m.seen.Sends {
		settled[s.Producer] = settled[s.Producer] || s.OneByOne() != nil
	}
	for _, s := range m.seen.Sends {
		var questions []value.Question
		loop := s.Scope.Recurring()
		lingers := s.Alone && s.Producer != nil && !s.Producer.Model.Lingers.Possibly(model.Is(false))
		if lingers {
			if loop = s.Recurrence(); loop.IsBare() && s.OneByOne() != nil {
				questions = m.possibleWaits(loop)
			}
		}
		if s.Goroutine == nil && !s.Task.Once && s.Root != nil {
			waits := lingers && !settled[s.Producer] && (loop == nil || loop.Forwards)
			mayRace := (loop.IsLoop() && loop.FromChannel || m.takesDelivery(s.Root)) && !s.Key.All(calc.IsNil)
			if waits || mayRace {
				questions = append(questions, callersOf(s.Root))
			}
		}
		for g := s.Goroutine; g != nil; g = g.Parent {
			switch {
			case !g.Scope.IsLoop() || s.Key.All(calc.IsNil):
			case g.Certain:
				questions = append(questions, s.FanoutQuestions(g)...)
			case m.startsGoroutine(g.At.Node): // perhaps for the function that it is given
				questions = append(questions, bodyOf(callgraph.Called(g.At.Node)))
			}
		}
		questions = append(questions, s.TurnQuestions()...)
		m.root = s.Root
		m.askOptionally(s.At, questions...)
	}
}
