package flow

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/stdlib"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file follows how long things live: producers within loops and handlers, and contexts until they are cancelled.

// handle runs an entry point or a callback, within a scope if it may run many times.
func (m *machine) handle(c *value.Closure, args []value.Value, callback bool) (results []value.Value) {
	fn := c.Body
	run := func() {
		m.asWriter(fn, args, func() { results = m.invoke(c, args, value.Origin{}, ir.Invalid) })
	}
	s := &describe.Scope{At: value.Origin{Frame: &value.Frame{Func: fn}, Node: fn.Body}}
	switch handler, byMessage := m.isHandler(fn, callback); {
	case handler || byMessage:
		s.Handler, s.Forwards = fn.Name, byMessage && !callback
		if fn.Literal {
			s.Handler = "the handler in " + fn.Name
		}
	case callback:
		s.Callback = true
	default:
		run()
		return results
	}
	m.within(s, run)
	return results
}

// isHandler reports whether fn has the shape of an HTTP, gRPC or message handler. ByMessage
// means that it takes a client's type of message that is used for sending as well as receiving.
func (m *machine) isHandler(fn *ir.Func, callback bool) (handler, byMessage bool) {
	params, results := fn.Type.Params, fn.Type.Results
	for _, param := range params {
		t := param.Deref()
		c := m.graph.Client(t.Pkg)
		if known.Of(t.Ref()).Has(known.Request) || c != nil && t.Name == c.Delivered && t.Name != c.Message {
			return true, false
		}
		// With an error beside it, the message is one whose sending has ended.
		byMessage = byMessage || c != nil && t.Name == c.Delivered && !slices.ContainsFunc(params, (*ir.Type).IsError)
	}
	if fn.Recv == nil || len(params) != 2 || len(results) != 2 || params[0].Ref() != (ir.Ref{Pkg: "context", Name: "Context"}) ||
		params[1].Kind != reflect.Pointer || results[0].Kind != reflect.Pointer || !results[1].IsError() {
		return false, byMessage
	}
	// A gRPC service embeds the struct that protoc generates for it.
	decl := m.graph.Declaration(fn.Recv.Deref())
	return callback || decl != nil && slices.ContainsFunc(decl.Embeds, func(name string) bool { return strings.HasPrefix(name, "Unimplemented") }), byMessage
}

// eachProducer calls visit for the producers that v holds.
func (m *machine) eachProducer(v value.Value, visit func(*describe.Producer)) {
	value.Reach(v, func(a *value.Atom, _ string, depth int) bool {
		if p := m.records[producerIn(a)]; p != nil {
			visit(p)
		}
		return depth < maxReach
	})
}

// keep notes that the producers in v have been put somewhere that outlives every scope.
func (m *machine) keep(v value.Value) {
	if made := m.seen.Producers; len(made) > 0 && made[len(made)-1].Born > m.task.Root().Born {
		m.eachProducer(v, func(p *describe.Producer) { p.KeptSince = 0 })
	}
}

// noteKept notes the producers, made since a time, that have been stored in something older.
func (m *machine) noteKept(since int, mark value.Mark) {
	m.Heap.Changed(mark, func(cell *value.Cell) {
		m.eachProducer(cell.Value(), func(p *describe.Producer) {
			if p.Born > since {
				p.KeptSince = min(p.KeptSince, cell.Born)
			}
		})
	})
}

// OnCancel implements client.Host.
func (m *machine) OnCancel(ctx value.Value, drop func(cancel value.Origin)) {
	task, waits := m.task, m.task.Waits
	unseen := stdlib.OnCancel(ctx, func(cancel value.Origin) {
		if m.task == task && task.Waits == waits {
			drop(cancel)
		}
	})
	if task.Parent == nil { // otherwise the callers are in another goroutine
		m.ask(m.site, value.Optionally(unseen.Questions())...)
	}
}
