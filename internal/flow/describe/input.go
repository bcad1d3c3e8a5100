package describe

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxIngredients bounds the search among the values that a key is made from. Beyond it, the key is not known to hold input.
const maxIngredients = 256

// isUntraced reports whether an alternative of a key is neither plainly constant or fresh, nor known to hold input.
func (r *Run) isUntraced(a *value.Atom) bool {
	return r.Overwritten[a.Origin] || !calc.IsConst(a) && !calc.IsNil(a) && !calc.IsFresh(a) && !r.holdsInput(a)
}

// holdsInput reports whether data from outside the program goes into a key, and no clock, random number or new ID does.
func (r *Run) holdsInput(key *value.Atom) (found bool) {
	type ingredient struct {
		*value.Atom
		indirect bool // it goes in through a container or a library's call, so the flow has left its questions open
	}
	queue, seen := []ingredient{{key, false}}, map[*value.Atom]bool{key: true}
	for i := 0; i < len(queue); i++ {
		a := queue[i]
		if i == maxIngredients || calc.IsFresh(a.Atom) && a.Opaque.Fresh.What != calc.Counter { // orderID+"/"+line names an entity
			return false
		}
		if r.Few(a.Type) > 0 { // a boolean or an enumeration tells too little apart
			continue
		}
		from, derived := madeFrom(a.Atom)
		found = found || !derived && isInput(a.Atom) && !(a.indirect && len(a.Opaque.Questions) > 0)
		for _, part := range from {
			if !seen[part.Atom] {
				seen[part.Atom] = true
				queue = append(queue, ingredient{part.Atom, a.indirect || a.Kind != value.Unknown || a.Opaque.Operands != nil})
			}
		}
	}
	return found
}

// madeFrom returns what a value holds or is computed from. It returns false for an unknown value whose making was not seen.
func madeFrom(a *value.Atom) (from value.Value, derived bool) {
	switch a.Kind {
	case value.List:
		for _, e := range a.Elems {
			from = append(from, e.Cell.Value()...)
		}
	case value.Struct, value.Map:
		from = slices.Clone(a.Object.Rest.Value())
		for _, e := range a.Object.Entries {
			from = append(from, e.Cell.Value()...)
		}
	case value.Pointer:
		from = a.Cell.Value()
	case value.Unknown:
		switch o := a.Opaque; {
		case len(a.Parts) > 0:
			from = a.Parts
		case isOwnBuffer(a) && len(a.View.Buffer.Writes) > 0: // what it held before no longer counts
		case o.Operands != nil:
			from = slices.Concat(o.Operands...)
		case o.Whole != nil:
			from = value.Of(o.Whole)
		default:
			return nil, false
		}
	}
	return from, true
}

// isInput reports whether an unknown value whose making was not seen can tell one message's entity from another's.
func isInput(a *value.Atom) bool {
	switch o := a.Opaque; {
	case o.Fresh != nil || isOwnBuffer(a):
		return false
	case o.Name != "": // a setting is the same for all that the process sends
		return false
	case o.Call != nil && o.Args == nil: // a library's variable, such as binary.BigEndian
		return known.Of(o.Call.Ref).Has(known.Inputs)
	}
	return !isBlank(a.Origin.Node)
}

// isOwnBuffer reports whether a points into an array or a slice of the program's, wherever that was made.
func isOwnBuffer(a *value.Atom) bool { return a.View != nil && a.View.Buffer.Raw }

// isBlank reports whether a node, which may be nil, gives bytes whose content is written elsewhere.
func isBlank(n *ir.Node) bool {
	return n != nil && (n.Op == ir.Declare || n.Op == ir.Composite || n.Op == ir.Builtin && n.Text == "make" ||
		known.Of(callgraph.Called(n)).Has(known.Gathers))
}
