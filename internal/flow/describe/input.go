package describe

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// maxIngredients bounds the search among the values that a key is made from. Beyond it, the key is not known to hold input.
const maxIngredients = 256

// isUntraced reports whether an alternative of the key of s is neither plainly constant or fresh, nor known to hold
// input that can differ between its messages.
func (r *Run) isUntraced(s *Send) bool {
	return s.Key.Any(func(a *value.Atom) bool {
		if r.Overwritten[a.Origin] {
			return true
		}
		if calc.IsConst(a) || calc.IsNil(a) || calc.IsFresh(a) {
			return false
		}
		all := r.ingredients(a)
		return !holdsInput(all) || s.Scope.Recurs() && isSettled(all)
	})
}

// isSettled reports whether all the input among a key's ingredients is read once, so that it is as good as a setting, whatever library gives it.
func isSettled(all []*value.Atom) bool {
	return !slices.ContainsFunc(all, func(a *value.Atom) bool {
		return a.Kind == value.Unknown && (a.Opaque.Item || isInput(a) && !isReadOnce(a.Opaque))
	})
}

// isReadOnce reports whether some input is taken to be the same for the life of the process.
// That includes os.Args, flag.Arg(0) and the matches of a constant pattern, wherever they are read.
func isReadOnce(o *value.Opaque) bool {
	varies := func(arg value.Value) bool { return !arg.All(calc.IsConst) }
	if o.Call != nil && known.Of(o.Call.Ref).Has(known.Inputs) && !slices.ContainsFunc(o.Args, varies) {
		return true
	}
	return o.MadeIn != nil && !o.MadeIn.Recurs()
}

// holdsInput reports whether data from outside the program is among a key's ingredients, and no clock, random number or new ID may be.
func holdsInput(all []*value.Atom) bool {
	isMadeUp := func(a *value.Atom) bool {
		return calc.IsFresh(a) && a.Opaque.Fresh.What != calc.Counter // orderID+"/"+line names an entity
	}
	return len(all) <= maxIngredients && !slices.ContainsFunc(all, isMadeUp) && !slices.ContainsFunc(all, couldBeAnything) && slices.ContainsFunc(all, isInput)
}

// KeyQuestions returns what must be asked to tell whether the key of s holds input, if a fix may want to hash it.
func (r *Run) KeyQuestions(s *Send) (questions []value.Question) {
	if !s.mayGetHashed() {
		return nil
	}
	for _, key := range s.Key {
		for _, a := range r.ingredients(key.Atom) {
			questions = value.Also(questions, value.Of(a).OwnQuestions()...)
		}
	}
	// What callers pass is taken for input, and to seek them all can cost more than the rest of the analysis.
	return slices.DeleteFunc(slices.Clone(questions), func(q value.Question) bool { return q.About != value.Body && q.About != value.Writers })
}

// mayGetHashed reports whether s is placed without regard to its key: by the partitioner, or for want of PartitionAny.
func (s *Send) mayGetHashed() bool {
	if s.Producer == nil {
		return false
	}
	_, spreads := s.Producer.Model.Partitioner.Certainly(func(p model.Partitioner) bool { return p.Scheme.Spreads() })
	return spreads || s.Binding == client.UnlessAny && s.Partition.All(isOmitted)
}

// ingredients returns a key and the values that it is made from. It stops once they are more than maxIngredients.
func (r *Run) ingredients(key *value.Atom) []*value.Atom {
	all := []*value.Atom{key}
	for i := 0; i < len(all) && len(all) <= maxIngredients; i++ {
		from, _ := madeFrom(all[i])
		r.Heap.Work += len(from)
		for _, part := range from {
			if r.Few(part.Type) == 0 && !slices.Contains(all, part.Atom) { // a boolean or an enumeration tells too little apart
				all = append(all, part.Atom)
			}
		}
	}
	return all
}

// couldBeAnything reports whether a comes from one of the program's functions that was not followed, or out of a buffer or the like, whose filling is not traced.
func couldBeAnything(a *value.Atom) bool {
	return known.Of(callgraph.Called(a.Origin.Node)).Has(known.Gathers) ||
		slices.ContainsFunc(value.Of(a).OwnQuestions(), func(q value.Question) bool { return q.About == value.Body })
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
		case o.Setting: // the whole may be a mere struct of settings
		case len(a.Parts) > 0 && strings.Contains(a.Parts[0].Text, "%T"): // a layout that prints a value's type, and not the value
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

// isInput reports whether a comes from outside the program, and can tell one message's entity from another's.
func isInput(a *value.Atom) bool {
	_, derived := madeFrom(a)
	maker := known.Of(callgraph.Called(a.Origin.Node))
	switch o := a.Opaque; {
	case derived || o.Stale || o.Fresh != nil || isOwnBuffer(a):
		return false
	case maker.Has(known.Settings | known.Configures | known.Files | known.Describes): // it is the same for many entities
		return false
	case maker.Has(known.Hashes): // what was written to the hash is not traced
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
	return n != nil && (n.Op == ir.Declare || n.Op == ir.Composite || n.Op == ir.Builtin && n.Text == "make")
}
