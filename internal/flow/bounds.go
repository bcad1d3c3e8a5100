package flow

import (
	"hash/maphash"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file decides which calls are followed. Work, as value.Heap counts it, is
// granted for turning up something new: a call site, a producer or a topic. So
// every call is followed at least once, and the total grows with the program.

const (
	maxDepth      = 400     // nested calls
	maxAsideDepth = 12      // nested calls of functions that reach no client
	maxAsideWork  = 30_000  // for one such call, with all that it calls
	maxIdleWork   = 60_000  // since anything new turned up
	maxSiteWork   = 10_000  // of that, for the calls at one site
	maxHeavyWork  = 150_000 // in all, for a function that reaches no client and is costly each time
	heavyCall     = 4_000

	// maxLikeCalls is how often one site is followed with like arguments. It keeps diamonds in the call graph linear.
	maxLikeCalls = 3
)

// effort is the machine's record of its own work.
type effort struct {
	novelty   int // counts the new things so far
	lastNovel int // the work done when the last one turned up
	sites     map[*ir.Node]*site
	heavy     map[*ir.Func]int
	replies   map[uint64]*reply
	topics    map[string]bool
}

// site is the work that has gone into one call site since anything new turned up.
type site struct{ novelty, work int }

// reply is what a call has returned, for reuse when it is made again with like arguments.
type reply struct {
	times   int
	results []value.Value
}

func newEffort() effort {
	return effort{sites: map[*ir.Node]*site{}, heavy: map[*ir.Func]int{}, replies: map[uint64]*reply{}, topics: map[string]bool{}}
}

func (m *machine) novel() { m.effort.novelty, m.effort.lastNovel = m.effort.novelty+1, m.heap.Work }

// exhausted reports whether calls and loops are no longer followed for now.
func (m *machine) exhausted() bool {
	return m.aside > 0 && m.heap.Work > m.asideDeadline || m.heap.Work > m.effort.lastNovel+maxIdleWork
}

func (m *machine) site(n *ir.Node) *site {
	s := m.effort.sites[n]
	if s == nil {
		m.novel()
		s = &site{}
		m.effort.sites[n] = s
	}
	if s.novelty != m.effort.novelty {
		*s = site{novelty: m.effort.novelty}
	}
	return s
}

// invoke follows a call if it is within the bounds, and otherwise treats it as unknown code.
func (m *machine) invoke(c *value.Closure, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	fn, info := c.Body, m.index.funcs[c.Body]
	if info == nil || len(args) != len(fn.Params) || m.recursive(fn) {
		return m.unknowns(t, at)
	}
	if info.inert() {
		for _, arg := range args {
			m.share(arg)
		}
		return m.unknowns(t, at)
	}
	key := m.callKey(c, args, at)
	last := m.effort.replies[key]
	if last != nil && last.times >= maxLikeCalls {
		return last.results
	}
	if reason := m.beyondBounds(info, at); reason != "" {
		if info.sends {
			m.gap(at, "the call of "+fn.Name+" was not followed every time: "+reason)
		}
		return m.callUnknown(m.heap.Unknown(ir.Invalid, at), args, at, t)
	}
	made, work, novelty := len(m.producers), m.heap.Work, m.effort.novelty
	results := m.follow(c, args, at, info)
	// More likely a branch was ruled out wrongly than that the program always stops here.
	m.dead = m.dead && mayNotReturn(fn)
	work = m.heap.Work - work
	if novelty == m.effort.novelty {
		m.site(at.Node).work += work
	}
	if !info.relevant && work > heavyCall {
		m.effort.heavy[fn] += work
	}
	if made == len(m.producers) && !m.dead && !slices.ContainsFunc(results, hasIdentity) {
		if last == nil {
			last = &reply{}
			m.effort.replies[key] = last
		}
		last.times, last.results = last.times+1, results
	}
	return results
}

func (m *machine) beyondBounds(info *funcInfo, at value.Origin) string {
	switch {
	case at.Node == nil:
		return ""
	case m.frame.depth >= maxDepth || !info.relevant && m.aside >= maxAsideDepth:
		return "calls are nested too deeply"
	case m.site(at.Node).work > maxSiteWork || m.exhausted() || m.effort.heavy[info.fn] > maxHeavyWork:
		return "it is reached in too many ways"
	}
	return ""
}

// callKey is equal for calls that would have the same effect.
func (m *machine) callKey(c *value.Closure, args []value.Value, at value.Origin) uint64 {
	type circumstances struct {
		site                   *ir.Node
		fn                     *ir.Func
		guess                  value.Literal
		repeats, dormant, open bool
	}
	key := maphash.Comparable(seed, circumstances{at.Node, c.Body, m.guess.Literal, m.repeat != nil, m.task.dormant, m.guess.open})
	for _, cell := range c.Free {
		key = mix(key, maphash.Comparable(seed, cell))
	}
	for _, arg := range args {
		if len(arg) == 1 && arg[0].Kind == value.Pointer && isTemporary(arg[0].Origin, at) {
			key = mix(key, shape(arg))
		} else {
			key = signature(key, arg, 2)
		}
	}
	return key
}

// isTemporary reports whether an object is made as an argument of the call, so that only the callee has it.
func isTemporary(made, call value.Origin) bool {
	return call.Node != nil && made.Frame == call.Frame && slices.Contains(call.Node.Kids, made.Node) && made.Node.Op == ir.Addr && made.Node.Kids[0].Op == ir.Composite
}

// inert reports whether a call of the function can make no difference to the model.
func (f *funcInfo) inert() bool {
	return !f.relevant && !f.writes && !mayNotReturn(f.fn) && len(f.fn.Results) == 0
}

// mayNotReturn reports whether fn ends as a helper for fatal errors does.
func mayNotReturn(fn *ir.Func) bool {
	statements := fn.Body.Kids
	if len(statements) == 0 {
		return false
	}
	last := statements[len(statements)-1]
	return last.Op == ir.Builtin && last.Text == "panic" || last.Op == ir.Call && last.Kids[0].Sym != nil && exits(last.Kids[0].Sym)
}

func hasIdentity(v value.Value) bool {
	return v.Any(func(a *value.Atom) bool {
		return a.Kind != value.Const && a.Kind != value.Nil && (a.Kind != value.Unknown || a.Opaque.Handle != nil || value.IsText(a.Type))
	})
}

// recursive reports whether fn is already running twice: once more is allowed, for decorators and retries.
func (m *machine) recursive(fn *ir.Func) bool {
	running := 0
	for f := m.frame; f != nil && running < 2; f = f.caller {
		if f.Func == fn && f.cells != nil {
			running++
		}
	}
	return running == 2
}
