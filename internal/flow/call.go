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
	testing *ir.Node    // the if statement whose condition is being evaluated
	decided value.Value // the last condition that had only one answer
	failing bool        // on a path that follows an error
	failure []value.Value
	failed  bool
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
		if slices.ContainsFunc(m.index.methods[name], func(fn *ir.Func) bool {
			return len(receiver.Type.Methods) > 0 && len(args) > 0 && m.index.implements(fn.Recv, receiver.Type)
		}) {
			m.gap(at, "the call of "+sym.Name+" may send, but what implements it is not known")
		}
		return m.callUnknown(receiver.Atom, args, at, t)
	}
	return m.external(sym, receiver, args, at, t)
}

func (m *machine) clientCall(c *client.Client, fn ir.Ref, at value.Origin, result *ir.Type) *client.Call {
	return &client.Call{Host: m, Client: c, Func: fn, At: at, Result: result}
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
		if m.aside++; m.aside == 1 {
			m.asideDeadline = m.heap.Work + maxAsideWork
		}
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
