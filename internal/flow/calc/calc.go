// Package calc computes with abstract values: arithmetic, comparisons, conversions, strings and lists.
// It runs no code, so it needs nothing of the flow but the heap and the program's types.
package calc

import (
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Calc computes on one heap.
type Calc struct {
	Heap  *value.Heap
	Graph *callgraph.Graph
}

// Unknown returns a new value about which nothing is known.
func (c *Calc) Unknown(t *ir.Type, at value.Origin) value.Value {
	return value.Of(c.Heap.Unknown(t, at))
}

// Unknowns returns one unknown value for each that an expression of type t yields.
func (c *Calc) Unknowns(t *ir.Type, at value.Origin) []value.Value {
	var out []value.Value
	for _, result := range ResultTypes(t) {
		out = append(out, c.Unknown(result, at))
	}
	return out
}

// OrUnknown returns v, or an unknown value if it has no alternatives.
func (c *Calc) OrUnknown(v value.Value, t *ir.Type, at value.Origin) value.Value {
	if len(v) == 0 {
		return c.Unknown(t, at)
	}
	return v
}

// Complete fills in the results that a call of type t has not given.
func (c *Calc) Complete(results []value.Value, t *ir.Type, at value.Origin) []value.Value {
	types := ResultTypes(t)
	out := make([]value.Value, len(types))
	copy(out, results)
	for i := range out {
		out[i] = c.OrUnknown(out[i], types[i], at)
	}
	return out
}

// ResultTypes returns the types that an expression of type t yields.
func ResultTypes(t *ir.Type) []*ir.Type {
	if t.Kind == reflect.Invalid && t.Results != nil {
		return t.Results
	}
	return []*ir.Type{t}
}

// FirstResult returns the first type that an expression of type t yields.
func FirstResult(t *ir.Type) *ir.Type {
	if results := ResultTypes(t); len(results) > 0 {
		return results[0]
	}
	return ir.Invalid
}

// IsConst reports whether a is a constant.
func IsConst(a *value.Atom) bool { return a.Kind == value.Const }

// IsNil reports whether a is nil.
func IsNil(a *value.Atom) bool { return a.Kind == value.Nil }

// IsFresh reports whether a differs each time.
func IsFresh(a *value.Atom) bool { return a.Kind == value.Unknown && a.Opaque.Fresh != nil }

// PointerTo returns the address of a cell.
func PointerTo(cell *value.Cell, at value.Origin) *value.Atom {
	cell.Private = false
	return &value.Atom{Kind: value.Pointer, Type: &ir.Type{Kind: reflect.Pointer, Elem: cell.Type}, Origin: at, Cell: cell}
}

// WithDefault returns a value that is byDefault unless somebody overrides it with the unknown one.
func (c *Calc) WithDefault(unknown *value.Atom, byDefault value.Value, strength value.Strength) value.Value {
	byDefault = byDefault.Map(func(a value.Alt) *value.Atom {
		marked := *a.Atom
		marked.Fallback = true
		return &marked
	})
	return value.Either(c.Heap.Ask(unknown, "overridden", false, strength), byDefault, value.Of(unknown))
}

func fold(op token.Token, a, b int64) (result int64, ok bool) {
	switch op {
	case token.ADD:
		return a + b, true
	case token.SUB:
		return a - b, true
	case token.MUL:
		return a * b, true
	case token.AND:
		return a & b, true
	case token.OR:
		return a | b, true
	}
	return 0, false
}

// Arithmetic applies a binary operator other than a comparison.
func (c *Calc) Arithmetic(op token.Token, left, right value.Value, t *ir.Type, at value.Origin) value.Value {
	return c.Combine([]value.Value{left, right}, func(operands value.Value) value.Value {
		a, b := operands[0], operands[1]
		if t.Kind == reflect.String {
			return c.Concat(operands, t, at)
		}
		result, ok := fold(op, a.Int, b.Int)
		if !operands.All(IsConst) || !ok {
			out := c.Derive(operands, t, at)
			if op != token.ADD && op != token.SUB && op != token.MUL {
				out.Opaque.Fresh = nil // a remainder or a quotient repeats
			}
			return value.Of(out)
		}
		out := &value.Atom{Kind: value.Const, Type: t, Origin: at, Int: result, Parts: operands, Fallback: a.Fallback || b.Fallback}
		return value.Of(out)
	})
}

// maxCombinations bounds the ways in which the alternatives of several operands are put together.
const maxCombinations = 64

// Combine applies f to each compatible choice of one alternative from every operand.
// If there are too many, the result is unknown.
func (c *Calc) Combine(operands []value.Value, f func(value.Value) value.Value) value.Value {
	var results []value.Value
	var choose func(chosen value.Value, when value.Guard)
	choose = func(chosen value.Value, when value.Guard) {
		if len(chosen) == len(operands) {
			if v := f(chosen).Under(when); len(v) > 0 {
				results = append(results, v)
			}
			return
		}
		for _, a := range operands[len(chosen)] {
			if both, ok := when.And(a.When); ok && len(results) <= maxCombinations {
				a.When = nil
				choose(append(chosen[:len(chosen):len(chosen)], a), both)
			}
		}
	}
	choose(nil, nil)
	if len(results) > maxCombinations {
		many := c.Heap.Unknown(results[0][0].Type, results[0][0].Origin)
		many.Opaque.Questions = slices.Concat(operands...).Questions()
		return value.Of(many)
	}
	return c.Heap.Join(results...)
}
