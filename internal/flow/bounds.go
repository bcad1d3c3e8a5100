package flow

import (
	"cmp"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file keeps the work of a run in proportion to the code in its plan. Work, as value.Heap counts it, is granted
// for turning up something new: a call site, a producer or a topic. So a costly site takes nothing from the next.
// A call that is cut short has unknown results, and is listed as unresolved if it matters. One that only repeats another is not.

const (
	maxDepth      = 400     // nested calls
	maxHelperWork = 100_000 // for one call of a function that leads to no site, with all that it calls
	maxIdleWork   = 100_000 // since anything new turned up
	maxClientWork = 50_000  // on top of maxIdleWork, for a client to go through what it has been given
	clientWork    = 20      // charged for each value that it goes through

	signatureDepth = 2 // how deep into structs and lists the arguments of two calls are compared

	sendWork = 50 // for describing a send

	// maxLikeCalls is how often a call is followed while nothing that it could see has changed. It keeps diamonds in the call graph linear.
	maxLikeCalls = 3
	// maxRecursion is how many calls of one function, on the same object, can be under way. One more than the first is allowed, for retries.
	maxRecursion = 2
)

// effort is the machine's record of its own work.
type effort struct {
	lastProgress int // the work done when the last new thing turned up
	sites        map[*ir.Node]bool
	topics       map[string]bool
	stored       map[uint64]bool // the different things that have been assigned to fields and package variables
	repeats      map[uint64]int  // by callKey
}

func newEffort() effort {
	return effort{sites: map[*ir.Node]bool{}, topics: map[string]bool{}, stored: map[uint64]bool{}, repeats: map[uint64]int{}}
}

func (m *machine) noteProgress() { m.effort.lastProgress = m.Heap.Work }

// exhausted reports whether calls and loops are no longer followed for now.
func (m *machine) exhausted() bool {
	return m.deadline > 0 && m.Heap.Work > m.deadline || m.Heap.Work > m.effort.lastProgress+maxIdleWork
}

// invoke follows a call if it is within the bounds, and otherwise treats it as code that is not followed.
func (m *machine) invoke(c *value.Closure, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	fn := c.Body
	if !m.effort.sites[at.Node] {
		m.effort.sites[at.Node] = true
		m.noteProgress()
	}
	if len(args) != len(fn.Params) || m.recursive(c, args) || m.lacksKeyAttribute(fn, args, at) {
		return m.Unknowns(t, at)
	}
	wanted := m.plan.Wants(fn)
	if at.Node != nil && (m.frame.depth >= maxDepth || m.exhausted() || m.costly[fn] && !wanted) {
		if wanted {
			m.seen.Unfinished[m.guess.Choice] = true
			m.gap(at, "the call of "+fn.Name+" was not followed every time, because the work on it passed its limit")
		}
		bound := []value.Question{{About: value.Bound}}
		m.lend(args, at, bound)
		return m.withQuestions(t, at, bound)
	}
	if at.Node == nil {
		return m.follow(c, args, at)
	} else if !wanted {
		return m.followHelper(c, args, at)
	}
	key, made := m.callKey(c, args, at), len(m.seen.Producers)
	if m.effort.repeats[key] >= maxLikeCalls {
		return m.Unknowns(t, at)
	}
	m.effort.repeats[key]++
	results := m.follow(c, args, at)
	if made < len(m.seen.Producers) || slices.ContainsFunc(results, isInformative) {
		m.effort.repeats[key]-- // another call would give something of its own
	}
	return results
}

// followHelper follows a function that leads to no site. If that passes the limit, the innermost function that took
// most of the work is never followed again. Otherwise a parser, say, would use up the limit at each of its calls.
func (m *machine) followHelper(c *value.Closure, args []value.Value, at value.Origin) []value.Value {
	began, deadline, givenUp := m.Heap.Work, cmp.Or(m.deadline, m.Heap.Work+maxHelperWork), len(m.costly)
	results := m.follow(c, args, at)
	if m.Heap.Work > deadline && m.Heap.Work-began > maxHelperWork/2 && givenUp == len(m.costly) {
		m.costly[c.Body] = true
	}
	return results
}

// callKey is equal for calls that would have the same effect. Where the callee is only a guess, the place of the call makes no difference.
func (m *machine) callKey(c *value.Closure, args []value.Value, at value.Origin) uint64 {
	type circumstances struct {
		site                   *ir.Node
		fn                     *ir.Func
		stored                 int
		repeats, dormant, open bool
	}
	site := at.Node
	if m.guess.Choice != nil && m.guess.Site != site {
		site = nil
	}
	key := calc.Hash(circumstances{site, c.Body, len(m.effort.stored), m.repeat != nil, m.task.Dormant, m.guess.Open})
	if site != nil {
		key = calc.Mix(key, calc.Hash(m.guess.Literal))
	}
	for _, cell := range c.Free {
		key = calc.Mix(key, calc.Hash(cell))
	}
	for _, arg := range args {
		if len(arg) == 1 && arg[0].Kind == value.Pointer && isTemporary(arg[0].Origin, at) {
			key = calc.Mix(key, calc.Shape(arg))
		} else {
			key = calc.Signature(key, arg, signatureDepth)
		}
	}
	return key
}

// isTemporary reports whether an object is made as an argument of the call, so that only the callee has it.
func isTemporary(made, call value.Origin) bool {
	return call.Node != nil && made.Frame == call.Frame && slices.Contains(call.Node.Args(), made.Node) && made.Node.Op == ir.Addr && made.Node.Operand().Op == ir.Composite
}

// isInformative reports whether a result says more than an unknown value of its type would.
func isInformative(v value.Value) bool {
	return v.Any(func(a *value.Atom) bool {
		if a.Kind == value.Unknown {
			return a.Opaque.Handle != nil || value.IsText(a.Type) || len(a.Opaque.Questions) > 0 && !a.Type.IsError()
		}
		return a.Kind != value.Nil && (a.Kind != value.Const || value.IsText(a.Type))
	})
}

// recursive reports whether a call is already under way maxRecursion times. Calls on different receivers or captured
// variables do not count, so that a chain of middleware is followed to its end. For a declared helper they all count.
func (m *machine) recursive(c *value.Closure, args []value.Value) bool {
	running := 0
	for f := m.frame; f != nil && running < maxRecursion; f = f.caller {
		if f.Func != c.Body || f.closure == nil {
			continue
		}
		sameObject := slices.Equal(f.closure.Free, c.Free) && (f.Recv == nil || calc.Signature(0, f.Recv, 1) == calc.Signature(0, args[0], 1))
		if sameObject || !m.plan.Wants(c.Body) && !c.Body.Literal {
			running++
		}
	}
	return running == maxRecursion
}
