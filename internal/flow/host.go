package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file is what the clients see of the machine. What they read matters, so its questions are asked.

// callClient calls a client's function or method.
func (m *machine) callClient(name ir.Ref, receiver value.Alt, args []value.Value, at value.Origin, t *ir.Type) []value.Value {
	m.maySetReceiver(receiver, at)
	var v value.Value
	c := m.graph.Client(name.Pkg)
	m.takeItem(m.sourceReadBy(name, 0))
	m.interpret(c, name, at, calc.FirstResult(t), func(call *client.Call) {
		call.Recv, call.Args, call.Discarded = receiver, args, m.frame.discards == at.Node
		v = c.Interpret(call)
	})
	if v != nil {
		// What is made from an unknown receiver, such as its input channel, is as unknown.
		if receiver.Atom != nil && v[0].Kind == value.Unknown && v[0].Opaque.Handle != nil {
			m.askForObject(value.Value{receiver}, at)
		}
		return []value.Value{v}
	}
	if slices.Contains(c.Visits, name.Base()) && m.visitDelivered(args[0], at) {
		return nil
	}
	for i, arg := range args { // a consumer's handler, or a function that gathers what it has fetched
		if param := callgraph.ParameterType(at.Node, i); len(param.Methods) > 0 || param.Kind == reflect.Func {
			called := arg.Where(func(a value.Alt) bool {
				return producerIn(a.Atom) == nil && m.leadsToSite(a.Atom) || a.Kind == value.Func && m.matters(a.Closure)
			})
			m.escape(called, handover{at: at, methods: param.Methods, from: fromLibrary})
		}
	}
	return m.symbolic(&ir.Symbol{Ref: name}, receiver, args, at, t)
}

// interpret has a client act on a call, a literal or a channel send.
func (m *machine) interpret(c *client.Client, name ir.Ref, at value.Origin, result *ir.Type, act func(*client.Call)) {
	saved, sharpening := m.site, m.sharpening
	m.site = at
	// The topics that a framework manages for itself say little of the user's.
	m.sharpening = sharpening || at.Position().Class == source.Dependency && slices.Contains(c.Admin, name.Base())
	act(&client.Call{Host: m, Heap: m.Heap, Client: c, Func: name, At: at, Result: result})
	m.site, m.sharpening = saved, sharpening
}

// Field implements client.Host.
func (m *machine) Field(v value.Value, path ...string) value.Value {
	v = m.Peek(v, path...)
	m.inquire(v)
	return v
}

// Sharpen implements client.Host.
func (m *machine) Sharpen(read func()) {
	saved := m.sharpening
	m.sharpening = true
	read()
	m.sharpening = saved
}

// inquire asks about a value that a client reads.
func (m *machine) inquire(v value.Value) {
	for _, a := range v {
		if c := a.Closure; c != nil && c.Body == nil && !c.Lookup && m.graph.Followable(c.Sym.Pkg) {
			m.ask(m.site, bodyOf(c.Sym.Ref))
		}
	}
	m.ask(m.site, v.Questions()...)
}

// Key implements client.Host. A key that varies at run time is real, so its origin is not sought. To call
// a key missing or constant is a finding, so for one that looks so, all that could change it is asked about.
func (m *machine) Key(message value.Value, field string) value.Value {
	key := m.Peek(message, field)
	for _, a := range key {
		if isDoubt(a) && key.Any(func(a *value.Atom) bool { return a.Kind != value.Unknown || a.Opaque.Fresh != nil }) {
			m.ask(m.site, a.Opaque.Questions...)
		}
	}
	varies := func(a value.Alt) bool {
		return a.Kind == value.Unknown && len(a.Parts) == 0 && len(a.Opaque.Questions) == 0 && a.Opaque.Fresh == nil && !a.Opaque.Setting && m.Few(a.Type) == 0
	}
	if len(key) > 1 || !slices.ContainsFunc(key[0].Sources(), varies) {
		mayBeConstant := key.Any(func(a *value.Atom) bool { return m.graph.MayReturnConstant(a.Origin.Node) })
		m.askOptionally(m.site, slices.DeleteFunc(slices.Clone(key.Questions()), func(q value.Question) bool {
			return q.Optional && q.About != value.Body && !mayBeConstant
		})...)
	}
	return key
}

// Each implements client.Host.
func (m *machine) Each(v value.Value, visit func(value.Alt)) {
	m.inquire(v)
	m.each(v.Prefer(isDeliberate), func(a value.Alt) []value.Value {
		if m.Heap.Work += clientWork; m.Heap.Work > m.effort.lastProgress+maxIdleWork+maxClientWork {
			m.ask(m.site, value.Question{About: value.Bound})
			return nil
		}
		visit(a)
		return nil
	})
}

// isDeliberate reports whether a is neither a doubt nor the untouched zero value of a struct variable.
func isDeliberate(a value.Alt) bool {
	return !isDoubt(a) && !(a.Kind == value.Struct && a.Implicit && !isFilled(a))
}

// Elements implements client.Host.
func (m *machine) Elements(lists value.Value, visit func(value.Alt)) {
	m.Each(lists, func(list value.Alt) {
		for _, e := range m.ElemsOf(list.Atom) {
			m.when(e.When, func() {
				if !e.Many {
					m.Each(m.element(e.Cell, list.Origin), visit)
					return
				}
				m.within(&describe.Scope{At: list.Origin, Batch: true}, func() { m.Each(m.element(e.Cell, list.Origin), visit) })
			})
		}
	})
}

// Invoke implements client.Host.
func (m *machine) Invoke(receiver value.Alt, method string, at value.Origin, args ...value.Value) {
	if m.graph.HasMethod(receiver.Type, method) {
		m.dispatch(&ir.Symbol{Ref: ir.Ref{Name: method}}, receiver, args, at, ir.Invalid)
	} else if receiver.Kind == value.Unknown && receiver.Opaque.Call == nil && receiver.Type.Kind == reflect.Interface && !m.isFromClient(receiver.Origin.Node) {
		m.callUnknown(receiver.Atom, args, at, ir.Invalid)
	}
}

// isFromClient reports whether a node, which may be nil, calls a client. The hooks of a client's own plugins only observe.
func (m *machine) isFromClient(n *ir.Node) bool {
	return m.graph.Client(callgraph.Called(n).Pkg) != nil
}

// Assigned implements client.Host.
func (m *machine) Assigned(variable ir.Ref) bool { return m.graph.Assigned(variable) }

// Version implements client.Host.
func (m *machine) Version(pkg string) string { return m.graph.Program.Versions[pkg] }
