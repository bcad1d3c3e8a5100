package flow

import (
	"go/token"
	"hash/maphash"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file lets code that is not followed call the functions, and get at the producers, that it is given.

// callback is a function that unknown code may call.
type callback struct {
	closure *value.Closure
	run     func() // once
	results []value.Value
}

func (m *machine) newCallback(c *value.Closure, at value.Origin) *callback {
	cb := &callback{closure: c}
	started := false
	task := m.postpone(func() {
		args := m.parameters(c.Body, true)
		if c.Recv != nil {
			args[0] = m.resolve(c.Recv, c.Body.Recv)
		}
		cb.results = m.handle(c, args, true)
		for _, result := range cb.results {
			m.hold(result)
			if result.Any(func(a *value.Atom) bool { return a.Kind == value.Func }) { // middleware returns the handler
				m.escape(result, nil, at)
			}
		}
	})
	cb.run = func() {
		if !started {
			started = true
			task()
		}
	}
	return cb
}

// Callback implements client.Host.
func (m *machine) Callback(fn value.Value, at value.Origin) { m.escape(fn, nil, at) }

// callLater arranges for a function that unknown code has been given to be run.
func (m *machine) callLater(fn *value.Atom, at value.Origin) {
	c := fn.Closure
	if c.Body == nil && c.Recv != nil && m.index.clients[c.Sym.Pkg] != nil { // such as a client's Flush, as a shutdown hook
		m.spawn(func() { m.callClosure(c, m.unknowns(&ir.Type{Results: fn.Type.Params}, at), at, ir.Invalid) })
		return
	}
	if c.Lookup { // a method value of an interface
		for _, receiver := range c.Recv {
			m.callMethodsLater(receiver.Atom, []string{c.Sym.Base()}, at)
		}
		return
	}
	if c.Body == nil || m.index.funcs[c.Body] == nil {
		return
	}
	t := c.Body.Type
	if len(t.Params) == 0 && !slices.ContainsFunc(t.Results, func(r *ir.Type) bool { return !r.IsError() }) && at.Node != nil && at.Node.Op == ir.Call {
		m.spawn(func() { m.callClosure(c, nil, at, ir.Invalid) }) // as by WaitGroup.Go or a retry helper
		return
	}
	if changesCaptured(c.Body) && !m.isHandler(c.Body, false) && at.Node != nil && at.Node.Op == ir.Call {
		// As in a transaction or a walk, the code that follows looks at what it has done.
		m.maybe(func() {
			m.within(&scope{at: at, callback: true}, func() { m.invoke(c, m.parameters(c.Body, true), at, ir.Invalid) })
		})
		return
	}
	key := signature(maphash.Comparable(seed, c.Body), value.Of(fn), 0)
	if m.callbacks[key] != nil || m.handedOver[c.Body] > maxInstances {
		return
	}
	m.handedOver[c.Body]++
	cb := m.newCallback(c, at)
	m.callbacks[key] = cb
	for _, result := range t.Results {
		if named := result.Deref(); m.index.packages[named.Pkg] != nil || m.index.clients[named.Pkg] != nil {
			m.providers[named.Ref()] = append(m.providers[named.Ref()], cb)
		}
	}
	if m.index.relevant(c.Body) {
		m.queue = append(m.queue, cb.run)
	}
}

// changesCaptured reports whether a function literal assigns a variable of the function around it, or calls one, which may.
func changesCaptured(fn *ir.Func) (found bool) {
	captured := func(n *ir.Node) bool { return n.Op == ir.Local && slices.Contains(fn.Free, int(n.Int)) }
	ir.Walk(fn.Body, func(n *ir.Node) bool {
		found = found || n.Op == ir.Call && captured(n.Kids[0]) || slices.ContainsFunc(n.Targets(), func(target *ir.Node) bool { return captured(target.Root()) })
		return !found && n.Op != ir.Closure
	})
	return found
}

// callMethodsLater does so for an object's relevant methods: those named, or else all that are exported.
func (m *machine) callMethodsLater(receiver *value.Atom, names []string, at value.Origin) {
	for _, fn := range m.index.ofType[receiver.Type.Deref().Ref()] {
		name := ir.Ref{Name: fn.Name}.Base()
		if len(names) > 0 && !slices.Contains(names, name) || len(names) == 0 && !token.IsExported(name) || fn.At.Class == source.Dependency {
			continue
		}
		self := value.Of(receiver)
		if fn.Recv.Kind != reflect.Pointer {
			self = m.pointees(self)
		} else if receiver.Type.Kind != reflect.Pointer {
			continue
		}
		m.callLater(&value.Atom{Kind: value.Func, Type: fn.Type, Closure: &value.Closure{Body: fn, Recv: self}}, value.Origin{Frame: at.Frame})
	}
}

// escape notes that unknown code has been given v, and may call the named methods, or any, of the objects in it.
func (m *machine) escape(v value.Value, methods []string, at value.Origin) {
	m.keep(v)
	m.reveal(v, at, func(a *value.Atom) {
		if a.Kind != value.Unknown && a.Kind != value.Nil {
			m.callMethodsLater(a, methods, at)
		}
	})
}

// expose notes that a caller outside the program gets v.
func (m *machine) expose(v value.Value, at value.Origin) {
	m.reveal(v, at, func(a *value.Atom) {
		if a.Kind == value.Struct {
			if p, ok := a.Object.Handle.(*client.Producer); ok { // its settings are fields
				p.Model.Open = true
			}
		}
	})
}

// reveal visits what other packages can get at through v, and gives up what is known only while it stays private.
func (m *machine) reveal(v value.Value, at value.Origin, visit func(*value.Atom)) {
	m.share(v)
	value.Reach(v, func(a *value.Atom, field string, depth int) bool {
		if depth > 3 || field != "" && !token.IsExported(field) {
			return false
		}
		visit(a)
		if p := producerIn(a); p != nil {
			p.Escapes = true
			return false
		}
		switch a.Kind {
		case value.Chan:
			a.Channel.Escaped = true
		case value.Func:
			m.callLater(a, at)
			return false
		}
		return true
	})
}

func producerIn(a *value.Atom) *client.Producer {
	state := a.Handle()
	if a.Kind == value.Struct {
		state = a.Object.Handle
	}
	p, _ := state.(*client.Producer)
	return p
}
