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

// RequestOf returns where ctx, or a parent that it ends with, is taken from an HTTP request, or nowhere.
func RequestOf(ctx value.Value) value.Origin {
	for len(ctx) == 1 {
		state, derived := ctx[0].Handle().(*derivedContext)
		if derived && !state.detach {
			ctx = state.parent
			continue
		}
		if callgraph.Called(ctx[0].Origin.Node) == (ir.Ref{Pkg: "net/http", Name: "Request.Context"}) {
			return ctx[0].Origin
		}
		break
	}
	return value.Origin{}
}
