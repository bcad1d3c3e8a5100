package flow

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/stdlib"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// frame is a running function.
type frame struct {
	*value.Frame
	closure *value.Closure
	caller  *frame
	depth   int
	path    uint64 // identifies the chain of calls that leads here

	cells  []*value.Cell // the local variables, by slot
	jumps  map[jump]*junction
	exit   *junction
	defers []func()

	assigning *ir.Node    // the field or package variable last assigned, or whose address was taken
	discards  *ir.Node    // the call, if any, whose results are not used
	calling   *ir.Node    // the call being made
	replacing *ir.Node    // the target of the last assignment
	testing   *ir.Node    // the if statement whose condition is being evaluated
	decided   value.Value // the last condition that had only one answer
	failing   bool        // on a path that follows an error
	branched  value.Mark  // where the innermost branch began
	failures  []failure
	onFailure []func() // deferred on such a path, and run at its end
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
		if i == 0 && n.Op == ir.Call && isFunction(kid) {
			operands[i] = m.function(kid)
		} else {
			operands[i] = m.owned(kid)
		}
	}
	at := m.origin(n)
	return func() []value.Value {
		switch {
		case m.dead:
			return nil
		case n.Op == ir.Builtin:
			return []value.Value{m.builtinOnBytes(n, operands, m.builtin(n, operands))}
		}
		m.frame.calling = n
		results := m.Call(operands[0], operands[1:], at, n.Type)
		m.noteHandlerRun(n)
		return results
	}
}

func isFunction(n *ir.Node) bool {
	return n.Op == ir.FuncRef || n.Op == ir.Closure || n.Op == ir.Method || n.Op == ir.Dynamic
}

// Call implements stdlib.Host; t is the type of the call.
func (m *machine) Call(functions value.Value, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	if m.graph.IsProducer(calc.FirstResult(t)) {
		m.askForObject(functions, at)
	}
	return m.each(definite(functions), func(fn value.Alt) []value.Value {
		if fn.Kind == value.Func {
			if fn.Closure.Body == nil {
				m.judged[fn.Origin.Node] = true
			}
			return m.Complete(m.callClosure(fn.Closure, args, at, t), t, at)
		}
		state, ok := fn.Handle().(stdlib.Callable)
		if loop, isLoop := fn.Handle().(*yield); isLoop {
			loop.run(args)
		} else if !ok {
			return m.callUnknown(fn.Atom, args, at, t)
		} else if !m.frame.failing {
			return m.Complete(state.Call(at, t), t, at)
		}
		return m.Unknowns(t, at)
	})
}

// definite drops nil, which would only make a call panic, and the doubts that no question can settle.
// If that would leave nothing, it returns v as it is.
func definite(v value.Value) value.Value {
	return v.Prefer(func(a value.Alt) bool {
		return a.Kind != value.Nil && !(isDoubt(a) && len(a.Opaque.Questions) == 0)
	})
}

// callClosure calls one function value, once for each receiver that it may have.
func (m *machine) callClosure(c *value.Closure, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	switch {
	case c.Lookup && m.sendFor(c.Sym, args, at):
		return m.Unknowns(t, at)
	case c.Recv == nil && c.Body != nil:
		return m.invoke(c, args, at, t)
	case c.Recv == nil && c.Sym.Name != c.Sym.Base() && len(args) > 0: // a method expression
		return m.callClosure(&value.Closure{Sym: c.Sym, Recv: args[0], Lookup: true}, args[1:], at, t)
	case c.Recv == nil || c.Body == nil && !c.Lookup && m.graph.Client(c.Sym.Pkg) == nil:
		return m.unfollowed(c.Sym, c.Recv, args, at, t)
	}
	defer func(unsure []value.Question) { m.guess.Unsure = unsure }(m.guess.Unsure)
	return m.each(m.receiversOf(c, at), func(receiver value.Alt) []value.Value {
		if c.Body != nil {
			return m.Complete(m.invoke(c, append([]value.Value{m.Heap.Copy(value.Value{receiver})}, args...), at, t), t, at)
		}
		return m.Complete(m.dispatch(c.Sym, receiver, args, at, t), t, at)
	})
}

// promotion is an embedded field through which a function is calling a method.
type promotion struct {
	caller *frame
	field  *value.Cell
}

// dispatch calls the method with the name of sym that the receiver has.
func (m *machine) dispatch(sym *ir.Symbol, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	name, self, named := sym.Base(), value.Value{receiver}, receiver.Type.Deref()
	own := &ir.Symbol{Ref: ir.Ref{Pkg: named.Pkg, Name: named.Name + "." + name}}
	declared, embedded := m.graph.Method(receiver.Type, name)
	switch body := m.plan.Body(own.Ref); {
	case body != nil:
		if body.Recv.Deref() == body.Recv {
			self = m.Heap.Copy(m.pointees(self))
		}
		return m.invoke(&value.Closure{Body: body}, append([]value.Value{self}, args...), at, t)
	case declared:
		if m.plan.IsSite(at.Node) { // a wrapper stands in for the client
			m.ask(at, bodyOf(own.Ref))
		}
		return m.unfollowed(own, self, args, at, t)
	case embedded != nil:
		return m.promote(sym, self, embedded, args, at, t)
	case m.graph.Client(named.Pkg) != nil:
		return m.callClient(own.Ref, receiver, args, at, t)
	case m.graph.Client(sym.Pkg) != nil:
		return m.callClient(sym.Ref, receiver, args, at, t)
	case m.graph.Followable(sym.Pkg):
		return m.callUnknown(receiver.Atom, args, at, t)
	}
	return m.libraryOnBytes(sym, value.Value{receiver}, args, m.callLibrary(sym, receiver, args, at, t), at, t)
}

// promote calls a method that a struct has through an embedded field.
func (m *machine) promote(sym *ir.Symbol, self value.Value, embedded *ir.Node, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	places := m.fields(m.pointees(m.resolve(self, self[0].Type)), embedded)
	if len(places) > 0 { // an embedded interface may hold the struct that embeds it
		step := promotion{m.frame, places[0].cell}
		if slices.Contains(m.promotions, step) {
			return m.Unknowns(t, at)
		}
		m.promotions = append(slices.Clip(m.promotions), step)
		defer func(outer []promotion) { m.promotions = outer }(m.promotions[:len(m.promotions)-1])
	}
	inner := m.OrUnknown(m.read(places, embedded), embedded.Type, at)
	if len(places) == 1 && inner.All(func(a *value.Atom) bool { return a.Kind == value.Struct }) {
		inner = value.Of(calc.PointerTo(places[0].cell, at))
	}
	return m.callClosure(&value.Closure{Sym: sym, Recv: inner, Lookup: true}, args, at, t)
}

// Method implements stdlib.Host.
func (m *machine) Method(receiver value.Alt, name string, at value.Origin, t *ir.Type) ([]value.Value, bool) {
	if !m.graph.HasMethod(receiver.Type, name) {
		return nil, false
	}
	return m.dispatch(&ir.Symbol{Ref: ir.Ref{Name: name}}, receiver, nil, at, t), true
}

// follow runs the body of a function.
func (m *machine) follow(c *value.Closure, args []value.Value, at value.Origin) []value.Value {
	fn, saved := c.Body, m.context
	setUps := m.possibleSetUps(fn, args)
	m.keepSingletons(setUps)
	m.visited[fn] = true
	f := &frame{Frame: &value.Frame{Func: fn, Call: at, Born: m.Heap.Now(), Args: args}, caller: m.frame, cells: make([]*value.Cell, fn.Slots+1)}
	if fn.Recv != nil {
		f.Recv, f.Args = args[0], args[1:]
		if self := f.Recv[0]; self.Kind == value.Pointer && m.plan.Wants(fn) && len(self.Cell.Value()) > 0 {
			m.calledOn[calledOn{fn, self.Cell.Value()[0].Object}] = true
		}
	}
	if f.caller != nil {
		f.depth, f.path = f.caller.depth+1, calc.Mix(f.caller.path, m.iteration)
	}
	f.path = calc.Mix(calc.Mix(f.path, calc.Hash(at.Node)), calc.Hash(fn))
	if fn.Recv != nil {
		f.path = calc.Signature(f.path, args[0], 0)
	}
	m.frame, f.closure = f, c
	if m.plan.Wants(fn) {
		m.deadline = 0
	} else if m.deadline == 0 {
		m.deadline = m.Heap.Work + maxHelperWork
	}
	for i, slot := range fn.Free {
		f.cells[slot] = c.Free[i]
	}
	f.exit = m.junction()
	f.exit.returning, f.branched = true, f.exit.mark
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
	m.noteSingletons(setUps)
	m.context = saved
	return results
}
