package describe

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxIngredients bounds the search for an input among the values that a key is made from.
const maxIngredients = 64

// holdsInput reports whether something that varies at run time is seen to go into a value.
func holdsInput(key *value.Atom) bool {
	ingredients := value.Of(key)
	for i := 0; i < min(len(ingredients), maxIngredients); i++ {
		switch a := ingredients[i]; {
		case a.Kind == value.List:
			for _, e := range a.Elems {
				ingredients = append(ingredients, e.Cell.Value()...)
			}
		case a.Kind == value.Const || a.Kind == value.Nil:
		case a.Kind != value.Unknown:
			return true
		case len(a.Parts) > 0:
			ingredients = append(ingredients, a.Parts...)
		case a.Opaque.Fresh != nil:
			return true
		case a.View != nil && a.View.Buffer.Raw: // an array or a slice of the program's, wherever it was made
		case a.Opaque.Call != nil && (a.Opaque.Args == nil || isEncoder(a.Opaque.Call.Ref)): // the former is a variable, such as binary.BigEndian
			ingredients = slices.Concat(append([]value.Value{ingredients}, a.Opaque.Args...)...)
		case !isBlank(a.Origin.Node):
			return true
		}
	}
	return false
}

// isEncoder reports whether a library's function gives a result that only depends on its arguments.
func isEncoder(fn ir.Ref) bool { return known.Of(fn).Has(known.Pure) }

// isBlank reports whether a node, which may be nil, gives bytes whose content is written elsewhere.
func isBlank(n *ir.Node) bool {
	return n != nil && (n.Op == ir.Declare || n.Op == ir.Composite || n.Op == ir.Builtin && n.Text == "make" ||
		known.Of(callgraph.Called(n)).Has(known.Gathers))
}
