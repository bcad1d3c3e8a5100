package flow

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file follows how long things live: producers within loops and handlers, and contexts until they are cancelled.

// handle runs an entry point or a callback, within a scope if it may run many times.
func (m *machine) handle(c *value.Closure, args []value.Value, callback bool) (results []value.Value) {
	fn := c.Body
	run := func() { results = m.invoke(c, args, value.Origin{}, ir.Invalid) }
	s := &scope{at: value.Origin{Frame: &value.Frame{Func: fn}, Node: fn.Body}}
	switch {
	case m.isHandler(fn, callback):
		s.handler = fn.Name
		if fn.Literal {
			s.handler = "the handler in " + fn.Name
		}
	case callback:
		s.callback = true
	default:
		run()
		return results
	}
	m.within(s, run)
	return results
}

// isHandler reports whether fn has the shape of an HTTP, gRPC or message handler.
func (m *machine) isHandler(fn *ir.Func, callback bool) bool {
	for _, param := range fn.Type.Params {
		t := param.Deref()
		switch packageName(t.Pkg) + "." + t.Name {
		case "http.Request", "gin.Context", "echo.Context", "fiber.Ctx", "fasthttp.RequestCtx", "restful.Request", "connect.Request",
			"sarama.ConsumerMessage", "nats.Msg", "amqp.Delivery", "amqp091-go.Delivery":
			return true
		}
		if callback && t.Pkg != "" && m.index.packages[t.Pkg] == nil && slices.Contains([]string{"Message", "Msg", "Record", "Delivery", "Task"}, t.Name) &&
			!slices.ContainsFunc(fn.Type.Params, (*ir.Type).IsError) {
			return true
		}
	}
	params, results := fn.Type.Params, fn.Type.Results
	if fn.Recv == nil || len(params) != 2 || len(results) != 2 || params[0].Ref() != (ir.Ref{Pkg: "context", Name: "Context"}) ||
		params[1].Kind != reflect.Pointer || results[0].Kind != reflect.Pointer || !results[1].IsError() {
		return false
	}
	decl := m.program.TypeDecl(fn.Recv.Deref().Ref())
	return callback || decl != nil && slices.ContainsFunc(decl.Embeds, func(name string) bool { return strings.HasPrefix(name, "Unimplemented") })
}

// eachProducer calls visit for the producers that v holds.
func (m *machine) eachProducer(v value.Value, visit func(*producer)) {
	value.Reach(v, func(a *value.Atom, _ string, depth int) bool {
		if p := m.records[producerIn(a)]; p != nil {
			visit(p)
		}
		return depth < 5
	})
}

// keep notes that the producers in v have been put somewhere that outlives every scope.
func (m *machine) keep(v value.Value) {
	if m.repeat != nil && len(m.producers) > 0 && m.producers[len(m.producers)-1].born > m.task.born {
		m.eachProducer(v, func(p *producer) { p.keptSince = 0 })
	}
}

// noteKept notes the producers that s has stored in something older than itself.
func (m *machine) noteKept(s *scope, mark value.Mark) {
	m.heap.Changed(mark, func(cell *value.Cell) {
		m.eachProducer(cell.Value(), func(p *producer) {
			if p.born > s.born {
				p.keptSince = min(p.keptSince, cell.Born)
			}
		})
	})
}

// repeating returns the innermost scope that is more than a retry.
func (s *scope) repeating() *scope {
	for s != nil && s.retry {
		s = s.parent
	}
	return s
}

// is reports whether two scopes are the same loop or handler, perhaps in different passes.
func (s *scope) is(other *scope) bool {
	return s != nil && s.at.Node == other.at.Node && s.batch == other.batch
}

// perMessage returns the loop or handler that makes p anew for each message, or nil.
func (p *producer) perMessage() *model.Repeat {
	home := p.scope.repeating()
	for home != nil && home.callback {
		home = home.parent.repeating()
	}
	if home == nil || p.keptSince < home.born && !p.closedAtHome || p.Connectionless || p.Object != nil && p.Object.Born < home.born {
		return nil
	}
	used := false
	for _, s := range p.sends {
		if s.guess.open && s.task.dormant { // uncalled code, which only might be given this producer
			continue
		}
		used = true
		if !s.scope.repeating().is(p.scope.repeating()) || home.visits(s.topic) {
			return nil
		}
	}
	if !used {
		return nil
	}
	return &model.Repeat{At: home.at.Entry().Position(), Handler: home.handler}
}

// visits reports whether s is a loop over topics, of which this is one.
func (s *scope) visits(topic value.Alt) bool {
	return isFresh(topic.Atom) || slices.ContainsFunc(topic.Sources(), func(source value.Alt) bool {
		return s.item.Any(func(item *value.Atom) bool {
			return item.Kind == source.Kind && item.Origin == source.Origin && item.Opaque == source.Opaque && item.Text == source.Text
		})
	})
}

// cancellation is the state of a context that can be cancelled, and of its cancel function.
type cancellation struct {
	made    *value.Frame
	parent  value.Value
	pending []func(cancel value.Origin)
}

func (m *machine) deriveContext(name string, args []value.Value, at value.Origin, t *ir.Type) ([]value.Value, bool) {
	if name == "WithValue" {
		m.escape(args[2], nil, at)
		return args[:1], true
	}
	if !hasPrefix(name, "WithCancel", "WithTimeout", "WithDeadline") {
		return nil, false
	}
	state := &cancellation{made: at.Frame, parent: args[0]}
	results := m.unknowns(t, at)
	for _, result := range results {
		result[0].Opaque.NonNil, result[0].Opaque.Handle = true, state
	}
	return results, true
}

// OnCancel implements client.Host.
func (m *machine) OnCancel(ctx value.Value, drop func(cancel value.Origin)) {
	if len(ctx) != 1 {
		return
	}
	if state, ok := ctx[0].Handle().(*cancellation); ok {
		task, waits := m.task, m.task.waits
		state.pending = append(state.pending, func(cancel value.Origin) {
			if m.task == task && task.waits == waits {
				drop(cancel)
			}
		})
		m.OnCancel(state.parent, drop)
	}
}

func (m *machine) cancel(state *cancellation, at value.Origin) {
	// When main returns the program ends, cancelled or not.
	if at.Frame == state.made && !m.frame.failing && at.Frame.Func.Name != "main" {
		for _, drop := range state.pending {
			drop(at)
		}
		state.pending = nil
	}
}
