package flow

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file tells the functions that run once for each request or message.

// runEntry runs an entry point or a callback, within a scope if it may run many times.
func (m *machine) runEntry(c *value.Closure, args []value.Value, callback bool) (results []value.Value) {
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

// takesDelivery reports whether fn is given a message that a consumer has had. Its caller may start a goroutine for each.
func (m *machine) takesDelivery(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Type.Params, func(t *ir.Type) bool {
		c := m.graph.Client(t.Deref().Pkg)
		return c != nil && t.Deref().Name == c.Delivered
	})
}

// noteHandlerRun notes that a call has returned, if middleware has made it to run the handlers that come next.
func (m *machine) noteHandlerRun(call *ir.Node) {
	if m.task.Once || !runsHandler(call, m.frame.Func) {
		return
	}
	request := m.task.Root()
	handled := m.handled[request]
	m.Heap.Pass(&handled)
	m.handled[request] = handled
}

// runsHandler reports whether a call in fn is such as next(w, r), next.ServeHTTP(w, r), c.Next() or measure(next, w, r).
// A function that takes less of the request than fn has, such as allowed(r), runs none.
func runsHandler(call *ir.Node, fn *ir.Func) bool {
	if call.Op != ir.Call {
		return false
	}
	callee := call.Callee()
	if isFunction(callee) {
		if called := callgraph.Called(call); called.Base() == serveHTTP || known.Of(called).Has(known.Proceeds) {
			return true
		}
		if !slices.ContainsFunc(callee.Type.Params, isHandlerType) {
			return false
		}
	}
	return requestParams(callee.Type) >= max(1, requestParams(fn.Type))
}

const serveHTTP = "ServeHTTP"

func isHandlerType(t *ir.Type) bool {
	return requestParams(t) > 0 || slices.Contains(t.Methods, serveHTTP)
}

// requestParams counts the parameters of a function that belong to a request.
func requestParams(fn *ir.Type) (n int) {
	for _, param := range fn.Params {
		if known.Of(param.Deref().Ref()).Has(known.Request) {
			n++
		}
	}
	return n
}
