package flow

import (
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/flow/stdlib"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file lets code that is not followed call the functions, and get at the producers, that it is given.

// handover says how a value is given away.
type handover struct {
	at      value.Origin
	methods []string // those of the interface that it is given as; none means any that is exported
	from    argumentSource
	inField bool // it is only part of what is given
	offered bool // it is only returned or exported, so that nobody need call it
}

// Callback implements client.Host.
func (m *machine) Callback(fn value.Value, at value.Origin) {
	m.escape(fn, handover{at: at, from: fromLibrary})
}

// matters reports whether a function value has to be run even if nothing is seen to call it.
func (m *machine) matters(c *value.Closure) bool {
	if c.Body == nil {
		return c.Recv != nil && m.graph.Client(c.Sym.Pkg) != nil // such as a client's Flush, as a shutdown hook
	}
	return m.plan.Wants(c.Body) || c.Body.Literal && (m.plan.Follows(c.Body) || len(m.graph.Captures(c.Body).Assigned) > 0) || m.plan.Changes(c.Body)
}

// noteFunction arranges for a function value that has just been made to be run in the end, if nothing has called it by then.
func (m *machine) noteFunction(fn *value.Atom) {
	c := fn.Closure
	if c.Body != nil && c.Body.Literal {
		m.exposeToProgram(value.Of(fn))
		for _, i := range m.graph.Captures(c.Body).Assigned {
			c.Free[i].Captured = true
		}
		if slices.ContainsFunc(c.Free, func(cell *value.Cell) bool { return cell.Value().Any(m.isSought) }) { // it is middleware, or a caller
			m.ask(fn.Origin, callersOf(c.Body))
		}
	} else if c.Body != nil { // a declared function that is wanted is run by itself in any case
		return
	}
	if m.matters(c) && !m.visited[c.Body] {
		m.later(taskID(fn), order.Lost, func() bool {
			if m.visited[c.Body] || c.Body == nil && m.judged[fn.Origin.Node] {
				return false
			}
			m.callBack(fn, fromCaller)
			return true
		})
	}
}

// taskID returns the ID of the task that runs a function value.
func taskID(fn *value.Atom) any {
	if fn.Closure.Body != nil {
		return fn.Closure.Body
	}
	return fn.Origin.Node
}

// isSought reports whether a is a function value whose callers have been asked for, or a batcher for one.
func (m *machine) isSought(a *value.Atom) bool {
	if a.Kind != value.Func {
		return stdlib.Handler(a).Any(m.isSought)
	}
	c := a.Closure
	return m.plan.Widened(c.Body) || c.Body == nil && m.graph.Client(c.Sym.Pkg) != nil && c.Recv != nil
}

// askWhoReads asks who reads the field or package variable that v is put in, if v holds a function whose callers are sought.
func (m *machine) askWhoReads(v value.Value, name ir.Ref, owner string, at value.Origin) {
	if m.graph.Followable(name.Pkg) && m.holdsSought(v) {
		m.ask(at, value.Question{About: value.Readers, Name: name, Owner: owner})
	}
}

// holdsSought reports whether v is a sought function, or a list or map with one. A struct's fields are traced by their names instead.
func (m *machine) holdsSought(v value.Value) (found bool) {
	value.Reach(v, func(a *value.Atom, _ string, _ int) bool {
		found = found || m.isSought(a)
		return !found && (a.Kind == value.List || a.Kind == value.Pointer || a.Kind == value.Map && a.Type.Elem != nil && !value.IsText(a.Type.Elem))
	})
	return found
}

// callLater arranges for a function that other code has been given to be run.
func (m *machine) callLater(fn *value.Atom, h handover) {
	c, called := fn.Closure, h.at.Node != nil && h.at.Node.Op == ir.Call && !h.inField
	if c.Lookup && m.graph.Client(c.Sym.Pkg) == nil { // a method value of an interface
		for _, receiver := range c.Recv {
			m.callMethodsLater(receiver.Atom, handover{at: h.at, methods: []string{c.Sym.Base()}, from: h.from})
		}
		return
	}
	if h.from == fromContainer && c.Body == nil {
		m.exposeToProgram(c.Recv)
	}
	handler := false
	if c.Body != nil {
		handler, _ = m.isHandler(c.Body, false)
	}
	switch t := fn.Type; {
	case c.Body == nil && m.matters(c):
		m.spawn(fn.Origin.Node, func() { m.callBack(fn, h.from) })
	case c.Body == nil:
	case called && len(t.Params) == 0 && !slices.ContainsFunc(t.Results, func(r *ir.Type) bool { return !r.IsError() }):
		m.spawn(h.at.Node, func() { m.callClosure(c, nil, h.at, ir.Invalid) }) // as by WaitGroup.Go or a retry helper
	case called && returnsItsError(h.at.Node) && m.matters(c) && isTransactionBody(t):
		m.spawn(h.at.Node, func() { m.invoke(c, m.boundParameters(c, h.from), h.at, ir.Invalid) }) // as by a helper for transactions
	case called && !handler && h.from != fromContainer && m.graph.Captures(c.Body).Changes:
		// As with db.Transaction or filepath.Walk, the code after the call reads what the function has assigned, so it runs now.
		m.spawn(h.at.Node, func() {
			m.within(&describe.Scope{At: h.at, Callback: true}, func() { m.invoke(c, m.parameters(c.Body, h.from), h.at, ir.Invalid) })
		})
	case m.matters(c):
		if key := calc.Signature(calc.Hash(c.Body), value.Of(fn), 0); !m.callbacks[key] {
			m.callbacks[key] = true
			m.callBackLater(fn, h)
		}
	}
}

// callBackLater schedules callBack. A function that is only offered is run last, and not at all if something else has run it.
func (m *machine) callBackLater(fn *value.Atom, h handover) {
	saved, priority := m.task, order.Certain
	if h.offered {
		offered := *m.task
		offered.OptIn, m.task, priority = true, &offered, order.Lost
	}
	m.later(taskID(fn), priority, func() bool {
		if h.offered && m.visited[fn.Closure.Body] {
			return false
		}
		m.callBack(fn, h.from)
		return true
	})
	m.task = saved
}

// callBack runs a function value with unknown arguments.
func (m *machine) callBack(fn *value.Atom, from argumentSource) {
	c, at := fn.Closure, fn.Origin
	if c.Body == nil {
		m.judged[at.Node] = true
		m.callClosure(c, m.Unknowns(&ir.Type{Results: fn.Type.Params}, at), at, ir.Invalid)
		return
	}
	for i, result := range m.runEntry(c, m.boundParameters(c, from), true) {
		m.noteHeld(result)
		if from == fromContainer {
			m.provide(result, c.Body.Results[i].Type)
		}
		if result.Any(func(a *value.Atom) bool { return a.Kind == value.Func }) { // middleware returns the handler
			m.escape(result, handover{at: value.Origin{Frame: at.Frame}, from: min(from, fromLibrary), offered: from == fromContainer})
		}
	}
}

// boundParameters returns unknown arguments for a function value, after the receiver that it is bound to.
func (m *machine) boundParameters(c *value.Closure, from argumentSource) []value.Value {
	args := m.parameters(c.Body, from)
	if c.Recv != nil {
		args[0] = m.resolve(c.Recv, c.Body.Recv)
	}
	return args
}

// isTransactionBody reports whether a function takes a transaction, and at most a context besides. One that
// takes only a context may as well be a job or a hook, and one that takes more may be called for each of many items.
func isTransactionBody(fn *ir.Type) bool {
	rest := slices.DeleteFunc(slices.Clone(fn.Params), func(t *ir.Type) bool { return t.Pkg == "context" })
	return len(rest) == 1 && known.Of(rest[0].Deref().Ref()).Has(known.Transaction)
}

// callMethodsLater does as callLater for an object's wanted methods.
func (m *machine) callMethodsLater(receiver *value.Atom, h handover) {
	for _, fn := range m.plan.MethodsOf(receiver.Type) {
		name := callgraph.NameOf(fn).Base()
		if len(h.methods) > 0 && !slices.Contains(h.methods, name) || !token.IsExported(name) || fn.At.Class == source.Dependency ||
			len(h.methods) == 0 && (!m.plan.Uncalled(fn) || h.offered) {
			continue
		}
		self := value.Of(receiver)
		if fn.Recv.Kind != reflect.Pointer {
			self = m.pointees(self)
		} else if receiver.Kind == value.Struct && h.inField { // a decoder takes the address of a field
			self = value.Of(calc.PointerTo(m.Heap.NewCell(receiver.Type, self), h.at))
		} else if receiver.Type.Kind != reflect.Pointer {
			continue
		}
		bound := &value.Atom{Kind: value.Func, Type: fn.Type, Origin: h.at, Closure: &value.Closure{Body: fn, Recv: self}}
		m.callLater(bound, handover{at: value.Origin{Frame: h.at.Frame}, from: min(h.from, fromLibrary)})
	}
}

// calledOn is a method and an object that it has been run on.
type calledOn struct {
	method   *ir.Func
	receiver *value.Object
}

// offerMethods lets a caller outside the program, who is given v, call the wanted methods that the program does not call on it.
func (m *machine) offerMethods(v value.Value) {
	for _, self := range v.Where(func(a value.Alt) bool { return a.Kind == value.Pointer }) {
		for _, fn := range m.plan.MethodsOf(self.Type) {
			if !token.IsExported(callgraph.NameOf(fn).Base()) || fn.Recv.Kind != reflect.Pointer || !m.plan.Widened(fn) {
				continue
			}
			m.later(calledOn{method: fn}, order.Lost, func() bool {
				if m.calledOn[calledOn{fn, self.Cell.Value()[0].Object}] {
					return false
				}
				args := m.parameters(fn, fromCaller)
				args[0] = value.Of(self.Atom)
				m.runEntry(&value.Closure{Body: fn}, args, false)
				return true
			})
		}
	}
}

// escape notes that unknown code has been given v.
func (m *machine) escape(v value.Value, h handover) {
	m.noteKeptForGood(v)
	m.exposeToProgram(v)
	m.reveal(v, h, func(a *value.Atom, h handover) {
		if a.Kind == value.Struct {
			a.Object.Escaped = true
		}
		if a.Kind != value.Unknown && a.Kind != value.Nil {
			m.callMethodsLater(a, h)
		}
	})
}

// expose notes that a caller outside the program gets v.
func (m *machine) expose(v value.Value, at value.Origin) {
	m.reveal(v, handover{at: at, offered: true}, func(a *value.Atom, _ handover) {
		if a.Kind == value.Struct {
			if p, ok := a.Object.Handle.(*client.Producer); ok { // its settings are fields
				p.Model.Open = true
			}
		}
	})
}

// reveal visits what other packages can get at through v: all but unexported fields.
// They may call the functions there, read the channels and use the producers.
func (m *machine) reveal(v value.Value, h handover, visit func(*value.Atom, handover)) {
	m.Share(v)
	value.Reach(v, func(a *value.Atom, field string, depth int) bool {
		if depth >= maxReach || field != "" && !token.IsExported(field) {
			return false
		}
		h.inField = depth > 0
		visit(a, h)
		if p := producerIn(a); p != nil {
			p.Escapes = true
			return false
		}
		switch a.Kind {
		case value.Chan:
			a.Channel.Escaped = true
		case value.Func:
			m.callLater(a, h)
			return false
		}
		return true
	})
}

// producerIn returns the producer that a is, or nil.
func producerIn(a *value.Atom) *client.Producer {
	state := a.Handle()
	if a.Kind == value.Struct {
		state = a.Object.Handle
	}
	p, _ := state.(*client.Producer)
	return p
}
