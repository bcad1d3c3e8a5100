package describe

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// keyFields lists the fields of the program's structs that the key of s comes through.
func (r *Run) keyFields(s *Send) []model.Field {
	var fields []model.Field
	for _, key := range s.Key {
		for _, part := range key.Sources() {
			if part.Kind == value.Unknown {
				for _, read := range reads(part) {
					fields = r.appendFields(fields, read)
				}
			}
		}
	}
	return fields
}

// reads returns the expressions that a value is read by. Only text has a history,
// so for a number or a UUID they are the operands of the call that spells it.
func reads(a value.Alt) (out []value.Origin) {
	for hop := a.Via; hop != nil; hop = hop.Prev {
		out = append(out, hop.At)
	}
	call := a.Origin.Node
	if call == nil || call.Op != ir.Call || !value.IsText(call.Type) {
		return out
	}
	ir.Walk(call, func(n *ir.Node) bool {
		if n.Op == ir.Field {
			out = append(out, value.Origin{Frame: a.Origin.Frame, Node: n})
		}
		return n.Op != ir.Field && n.Op != ir.Closure
	})
	return out
}

// appendFields adds each step of a selector such as order.Customer.ID. A field
// that is named for a key only carries what another has put there.
func (r *Run) appendFields(fields []model.Field, read value.Origin) []model.Field {
	path := ""
	for n := read.Node; n.Op == ir.Field || n.Op == ir.Deref; n = n.Operand() {
		if n.Op == ir.Deref {
			continue
		}
		owner := n.Operand().Type
		field := model.Field{At: read.Position(), Owner: owner.Name, Name: n.Sym.Name, Path: n.Sym.Name + path}
		path = "." + field.Path
		if calc.NamesKey(field.Name) || slices.ContainsFunc(fields, func(f model.Field) bool { return f.String() == field.String() }) {
			continue
		}
		if decl := r.Graph.Declaration(owner); decl != nil {
			field.Declared = decl.Fields
			fields = append(fields, field)
		}
	}
	return fields
}
