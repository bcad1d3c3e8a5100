package stdlib

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

var sourcesOfFreshness = []struct {
	trait known.Trait
	what  string
}{{known.Clock, calc.Clock}, {known.Random, calc.Random}, {known.NewID, calc.NewID}, {known.Counts, calc.Counter}}

// CarryFresh marks the first result of a call without a model as fresh if the call makes such a value or only reshapes one, and reports whether it does.
func (l *Library) CarryFresh(c Call, results []value.Value) bool {
	args := c.Args
	if len(args) > 0 && len(args[0]) == 1 && args[0][0].Kind == value.Unknown && args[0][0].Type.IsBytes() { // it may fill a buffer
		switch buffer := args[0][0].Atom; {
		case c.Traits.Has(known.Random):
			l.Fresh(buffer, calc.Random)
			return true
		case c.Func.Pkg == "encoding/binary" && hasPrefix(c.Func.Base(), "Put") && args[1].All(calc.IsFresh):
			buffer.Opaque.Fresh = args[1][0].Opaque.Fresh
			return true
		}
	}
	if len(results) == 0 {
		return false
	}
	result := results[0][0].Atom
	for _, kind := range sourcesOfFreshness {
		if c.Traits.Has(kind.trait) {
			if l.Fresh(result, kind.what); kind.trait == known.Counts && c.Recv.Atom == nil {
				l.host.Decode(args[0], l.Heap.Unknown(ir.Invalid, c.At))
			}
			return true
		}
	}
	inputs := slices.Concat(args...)
	if c.Recv.Atom != nil {
		inputs = append(l.host.Peek(value.Value{c.Recv}), inputs...)
	}
	// A time stays fresh in a layout with seconds, which package time spells "05".
	toTheSecond := c.Func == ir.Ref{Pkg: "time", Name: "Time.Format"} && inputs.Any(func(a *value.Atom) bool { return strings.Contains(a.Text, "05") })
	if !c.Traits.Has(known.Reshapes) && !toTheSecond {
		return false
	}
	inputs = inputs.Where(func(a value.Alt) bool { return !a.Type.IsError() })
	derived := l.Derive(inputs, result.Type, result.Origin).Opaque
	result.Opaque.Fresh, result.Opaque.Few, result.Opaque.Open, result.Opaque.Questions = derived.Fresh, derived.Few, derived.Open, derived.Questions
	result.Parts = inputs
	return derived.Fresh != nil
}
