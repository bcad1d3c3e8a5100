package flow

import (
	"hash/maphash"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// frame is a running function.
type frame struct {
	*value.Frame
	caller *frame
	depth  int
	path   uint64 // identifies the chain of calls that leads here

	cells  []*value.Cell
	jumps  map[jump]*junction
	exit   *junction
	defers []func() []value.Value

	calling *ir.Node    // the call being made
	decided value.Value // the last condition that had only one answer
	failing bool        // on a path that follows an error
	failure []value.Value
	failed  bool
}

// failing reports whether the running code is only reached after an error.
func (m *machine) failing() bool {
	f := m.frame
	for f != nil && !f.failing {
		f = f.caller
	}
	return f != nil
}

func (f *frame) setJump(target jump, j *junction) {
	if f.jumps == nil {
		f.jumps = map[jump]*junction{}
	}
	f.jumps[target] = j
}

// prepare evaluates the operands of a call, and returns a function that makes it.
func (m *machine) prepare(n *ir.Node) func() []value.Value {
	operands := make([]value.Value, len(n.Kids))
	for i, kid := range n.Kids {
		operands[i] = m.owned(kid)
	}
	at := m.origin(n)
	return func() []value.Value {
		switch {
		case m.dead:
			return nil
		case n.Op == ir.Builtin:
			return []value.Value{m.builtin(n, operands)}
		}
		m.frame.calling = n
		return m.call(operands[0], operands[1:], at, n.Type)
	}
}

// call calls a function value; t is the type of the call.
func (m *machine) call(functions value.Value, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	return m.each(definite(functions), func(fn value.Alt) []value.Value {
		if fn.Kind == value.Func {
			return m.complete(m.callClosure(fn.Closure, args, at, t), t, at)
		}
		switch state := fn.Handle().(type) {
		case *cancellation:
			m.cancel(state, at)
		case *memoized:
			return m.callOnce(state, at, t)
		case yield:
			state.run(args)
		default:
			return m.callUnknown(fn.Atom, args, at, t)
		}
		return m.unknowns(t, at)
	})
}

// definite drops the alternatives that would only make a call panic, or that are mere possibilities beside real ones.
func definite(v value.Value) value.Value {
	return v.Prefer(func(a value.Alt) bool { return a.Kind != value.Nil && a.Handle() != rewritten{} })
}

func (m *machine) callClosure(c *value.Closure, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	switch {
	case c.Recv == nil && c.Body != nil:
		return m.invoke(c, args, at, t)
	case c.Recv == nil && c.Sym.Name != c.Sym.Base() && len(args) > 0: // a method expression
		return m.callClosure(&value.Closure{Sym: c.Sym, Recv: args[0], Lookup: true}, args[1:], at, t)
	case c.Recv == nil:
		return m.external(c.Sym, value.Alt{}, args, at, t)
	case c.Body == nil && !c.Lookup && m.index.clients[c.Sym.Pkg] == nil:
		return m.callLibraryMethod(c, args, at, t)
	}
	return m.each(m.receiversOf(c, at), func(receiver value.Alt) []value.Value {
		if c.Body != nil {
			return m.complete(m.invoke(c, append([]value.Value{m.heap.Copy(value.Value{receiver})}, args...), at, t), t, at)
		}
		return m.complete(m.dispatch(c.Sym, receiver, args, at, t), t, at)
	})
}

// callLibraryMethod calls a method that is not followed, without forking where the receiver makes no difference.
func (m *machine) callLibraryMethod(c *value.Closure, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	if receivers := definite(c.Recv); len(receivers) == 1 {
		return m.external(c.Sym, value.Alt{Atom: receivers[0].Atom}, args, at, t)
	}
	return m.external(c.Sym, m.unknown(c.Recv[0].Type, at)[0], args, at, t)
}

// promotion is an embedded field through which a function is calling a method.
type promotion struct {
	caller *frame
	field  *value.Cell
}

// dispatch calls the method with the name of sym that the receiver has.
func (m *machine) dispatch(sym *ir.Symbol, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	name, self := sym.Base(), value.Value{receiver}
	body, embedded := m.index.method(receiver.Type, name)
	switch named := receiver.Type.Deref(); {
	case body != nil:
		if body.Recv.Deref() == body.Recv {
			self = m.heap.Copy(m.pointees(self))
		}
		return m.invoke(&value.Closure{Body: body}, append([]value.Value{self}, args...), at, t)
	case embedded != nil:
		places := m.fields(m.pointees(self), embedded)
		if len(places) > 0 { // an embedded interface may hold the struct that embeds it
			step := promotion{m.frame, places[0].cell}
			if slices.Contains(m.promotions, step) {
				return m.unknowns(t, at)
			}
			m.promotions = append(slices.Clip(m.promotions), step)
			defer func(outer []promotion) { m.promotions = outer }(m.promotions[:len(m.promotions)-1])
		}
		inner := m.orUnknown(m.read(places), embedded.Type, at)
		if len(places) == 1 && inner.All(func(a *value.Atom) bool { return a.Kind == value.Struct }) {
			inner = value.Of(pointerTo(places[0].cell, at))
		}
		return m.callClosure(&value.Closure{Sym: sym, Recv: inner, Lookup: true}, args, at, t)
	case m.index.clients[named.Pkg] != nil:
		sym = &ir.Symbol{Ref: ir.Ref{Pkg: named.Pkg, Name: named.Name + "." + name}}
	case m.index.clients[sym.Pkg] == nil && (receiver.Kind == value.Unknown || receiver.Kind == value.Nil) && m.index.packages[sym.Pkg] != nil && !isPure(sym):
		if len(m.index.methods[name]) > 0 && m.index.packages[at.Frame.Func.Pkg].Role == ir.Own && m.carriesMessage(name) {
			m.gap(at, "the call of "+sym.Name+" may send, but what implements it is not known")
		}
		return m.callUnknown(receiver.Atom, args, at, t)
	}
	return m.external(sym, receiver, args, at, t)
}

// carriesMessage reports whether a method of this name has been seen to lead to a send.
func (m *machine) carriesMessage(name string) bool {
	return slices.ContainsFunc(m.index.methods[name], func(fn *ir.Func) bool { return len(fn.Params) > 2 })
}

func (m *machine) clientCall(c *client.Client, fn ir.Ref, at value.Origin, result *ir.Type) *client.Call {
	return &client.Call{Host: m, Client: c, Func: fn, At: at, Result: result}
}

// reply is what a call has returned, for reuse when it is made again with like arguments.
type reply struct {
	times   int
	results []value.Value
}

// maxLikeCalls is how often one call site is followed with like arguments. It keeps diamonds in the call graph linear.
const maxLikeCalls = 3

// invoke follows a call if it is within the bounds, and otherwise treats it as unknown code.
func (m *machine) invoke(c *value.Closure, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	fn, info := c.Body, m.index.funcs[c.Body]
	if info == nil || len(args) != len(fn.Params) || m.recursive(fn) {
		return m.unknowns(t, at)
	}
	if !info.relevant && !info.writes && !slices.ContainsFunc(fn.Results, func(r *ir.Node) bool { return !r.Type.IsError() }) && !mayNotReturn(fn) {
		for _, arg := range args {
			m.share(arg)
		}
		return m.unknowns(t, at)
	}
	if m.exhausted() && !info.relevant {
		return m.callUnknown(m.heap.Unknown(ir.Invalid, at), args, at, t)
	}
	key := mix(maphash.Comparable(seed, at.Node), maphash.Comparable(seed, fn))
	key = mix(key, maphash.Comparable(seed, [...]bool{m.repeat == nil, m.task.dormant, m.guess.open}))
	key = mix(key, maphash.Comparable(seed, m.guess.Literal))
	for _, cell := range c.Free {
		key = mix(key, maphash.Comparable(seed, cell))
	}
	for _, arg := range args {
		key = signature(key, arg, 2)
	}
	last := m.replies[key]
	if last != nil && last.times >= maxLikeCalls {
		return last.results
	}
	if reason := m.beyondBounds(info, at); reason != "" {
		if info.relevant {
			m.gap(at, "the call of "+fn.Name+" was not followed: "+reason)
		}
		return m.callUnknown(m.heap.Unknown(ir.Invalid, at), args, at, t)
	}
	made, work, novelty := len(m.producers), m.heap.Work, m.novelty
	results := m.follow(c, args, at, info)
	if m.dead && !mayNotReturn(fn) { // more likely a branch was ruled out wrongly than that the program always stops here
		m.dead = false
	}
	if novelty == m.novelty {
		m.site(at.Node).work += m.heap.Work - work
	}
	if made == len(m.producers) && !m.dead && !slices.ContainsFunc(results, hasIdentity) {
		if last == nil {
			last = &reply{}
			m.replies[key] = last
		}
		last.times, last.results = last.times+1, results
	}
	return results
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
		return a.Kind != value.Const && a.Kind != value.Nil && (a.Kind != value.Unknown || a.Opaque.Handle != nil)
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

// site is the work that has gone into one call site since the machine last came upon anything new.
type site struct{ novelty, work int }

func (m *machine) site(n *ir.Node) *site {
	s := m.sites[n]
	if s == nil {
		m.novelty++
		s = &site{}
		m.sites[n] = s
	}
	if s.novelty != m.novelty {
		*s = site{novelty: m.novelty}
	}
	return s
}

func (m *machine) beyondBounds(info *funcInfo, at value.Origin) string {
	switch {
	case at.Node == nil:
	case m.exhausted():
		return "too much work has been done for this entry point"
	case m.frame.depth >= maxDepth || !info.relevant && m.aside >= maxAsideDepth:
		return "calls are nested too deeply"
	case m.site(at.Node).work > maxIdleWork:
		return "it is reached in too many ways"
	}
	return ""
}

// follow runs the body of a function.
func (m *machine) follow(c *value.Closure, args []value.Value, at value.Origin, info *funcInfo) []value.Value {
	fn, saved := c.Body, m.context
	m.visited[fn] = true
	f := &frame{Frame: &value.Frame{Func: fn, Call: at, Born: m.heap.Now(), Args: args}, caller: m.frame, cells: make([]*value.Cell, fn.Slots+1)}
	if fn.Recv != nil {
		f.Recv, f.Args = args[0], args[1:]
	}
	if f.caller != nil {
		f.depth, f.path = f.caller.depth+1, mix(f.caller.path, m.iteration)
	}
	f.path = mix(mix(f.path, maphash.Comparable(seed, at.Node)), maphash.Comparable(seed, fn))
	if fn.Recv != nil {
		f.path = signature(f.path, args[0], 0)
	}
	m.frame = f
	if !info.relevant {
		m.aside, m.deadline = m.aside+1, min(m.deadline, m.heap.Work+maxAsideWork)
	}
	for i, slot := range fn.Free {
		f.cells[slot] = c.Free[i]
	}
	f.exit = m.junction()
	f.exit.returning = true
	for i, param := range fn.Params {
		m.declare(param, args[i])
	}
	for _, result := range fn.Results {
		if result.Sym.Name != "" {
			m.declare(result, m.zero(result.Type, m.origin(result)))
		}
	}
	m.exec(fn.Body)
	results := m.finish(f, at)
	m.context = saved
	return results
}

// leave runs a return statement. A return after an error is noted but not merged
// with the others: what callers go on to use is what a function makes when it succeeds.
func (m *machine) leave(n *ir.Node) {
	f, returned := m.frame, n.Kids
	if len(returned) == 0 {
		returned = f.Func.Results
	}
	results := m.values(returned, len(f.Func.Results), n)
	if m.dead {
		return
	}
	for i, v := range results {
		if f.decided != nil && v.All(isNil) && v[0].Origin.Frame == f.Frame {
			results[i] = because(v, f.decided)
		}
	}
	if last := len(f.Func.Results) - 1; f.failing || last >= 0 && f.Func.Results[last].Type.IsError() && m.isError(results[last]) {
		f.failed, f.failure, m.dead = true, results, true
		return
	}
	m.arrive(f.exit, results)
}

func (m *machine) isError(v value.Value) bool {
	return !slices.ContainsFunc(v, func(a value.Alt) bool {
		answer, ok := decided(m.isEmpty(value.Alt{Atom: a.Atom}, a.Origin))
		return !ok || answer == 1
	})
}

// finish merges the ways out of f and runs its deferred calls.
func (m *machine) finish(f *frame, at value.Origin) []value.Value {
	results := m.land(f.exit)
	if last := len(f.Func.Results) - 1; m.dead && f.failed {
		// It only makes errors, or else its way to succeed was ruled out wrongly.
		if m.dead = false; len(f.Func.Body.Kids) <= 2 && last == 0 {
			results = f.failure
		}
		m.heap.Forget(f.exit.mark)
	} else if f.failed && last >= 0 && last < len(results) && f.Func.Results[last].Type.IsError() {
		results = append(results[:last:last], m.unknown(f.Func.Results[last].Type, at))
	}
	dead := m.dead
	f.failing = false
	for _, call := range slices.Backward(f.defers) {
		m.dead = false
		call()
	}
	m.dead = dead
	return results
}

// seed only spreads the keys of the machine's tables: no result depends on it.
var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// signature adds to a hash what tells v from values that would have another effect.
// Run-time values that are made at one place count as alike.
func signature(h uint64, v value.Value, depth int) uint64 {
	type identity struct {
		kind    value.Kind
		node    *ir.Node
		text    string
		number  int64
		cell    *value.Cell
		channel *value.Channel
		handle  *client.Producer
	}
	for _, a := range v {
		id := identity{kind: a.Kind, node: a.Origin.Node, text: a.Text, number: a.Int, cell: a.Cell, channel: a.Channel}
		switch a.Kind {
		case value.Unknown:
			id.text = a.Opaque.Path + a.Opaque.Name + a.Opaque.Pattern
			id.handle, _ = a.Opaque.Handle.(*client.Producer)
		case value.Map:
			id.cell = a.Object.Rest
		case value.Func:
			h = signature(h, a.Closure.Recv, 0)
			for _, cell := range a.Closure.Free {
				h = mix(h, maphash.Comparable(seed, cell))
			}
		}
		h = mix(h, maphash.Comparable(seed, id))
		if depth == 0 {
			continue
		}
		for _, e := range a.Elems[:min(len(a.Elems), value.MaxAlts)] {
			h = signature(h, e.Cell.Value(), depth-1)
		}
		if a.Kind == value.Struct {
			for _, e := range a.Object.Entries {
				h = signature(h, e.Cell.Value(), depth-1)
			}
		}
	}
	return h
}
