package stdlib

import (
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// RequestOf returns where ctx, or a parent that it ends with, is taken from an HTTP request, or nowhere.
func RequestOf(ctx value.Value) value.Origin {
	for len(ctx) == 1 {
		state, derived := ctx[0].Handle().(*derivedContext)
		if derived && !state.detach {
			ctx = state.parent
			continue
		}
		if n := ctx[0].Origin.Node; n != nil && n.Op == ir.Call && n.Callee().Sym != nil && n.Callee().Sym.Ref == (ir.Ref{Pkg: "net/http", Name: "Request.Context"}) {
			return ctx[0].Origin
		}
		break
	}
	return value.Origin{}
}
