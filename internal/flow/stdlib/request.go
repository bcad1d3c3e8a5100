package stdlib

import (
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// copiedRequest is the state of an HTTP request that has been given another context.
type copiedRequest struct{ ctx value.Value }

func (l *Library) request(c Call) value.Value {
	switch c.Func.Name {
	case "Request.WithContext", "Request.Clone":
		return l.handle(&copiedRequest{c.Args[0]}, c.result(), c.At)
	case "Request.Context":
		if state, ok := c.Recv.Handle().(*copiedRequest); ok {
			return state.ctx
		}
	}
	return nil
}

// RequestOf returns where ctx, or a parent that it ends with, is taken from an HTTP request. It is nowhere unless that holds for each alternative.
func RequestOf(ctx value.Value) (taken value.Origin) {
	for _, a := range ctx {
		if state, derived := a.Handle().(*derivedContext); derived && !state.detach {
			taken = RequestOf(state.parent)
		} else if taken = a.Origin; callgraph.Called(taken.Node) != (ir.Ref{Pkg: "net/http", Name: "Request.Context"}) {
			return value.Origin{}
		}
		if taken.Node == nil {
			break
		}
	}
	return taken
}
