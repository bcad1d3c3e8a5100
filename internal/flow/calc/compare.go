package calc

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Truth returns a boolean as a condition: a value whose alternatives are all 0 or 1.
func (c *Calc) Truth(v value.Value) value.Value {
	if v.All(func(a *value.Atom) bool { return a.Kind == value.Const && (a.Int == 0 || a.Int == 1) }) {
		return v.Current()
	}
	var out value.Value
	for _, a := range v {
		answer := value.Of(value.Bool(!a.IsZero(), a.Origin))
		if a.Kind == value.Unknown {
			answer = value.Answer(c.Heap.Ask(a.Atom, "true", false, value.NoDefault), a.Origin)
		}
		out = append(out, answer.Under(a.When)...)
	}
	if len(out) == 0 {
		return c.Undecided(value.Origin{})
	}
	return out.Current()
}

// Undecided returns a condition that says nothing.
func (c *Calc) Undecided(at value.Origin) value.Value {
	return value.Answer(c.Heap.NewChoice(2), at)
}

// Not negates a condition.
func Not(condition value.Value) value.Value {
	return condition.Map(func(a value.Alt) *value.Atom {
		out := *a.Atom
		out.Int = 1 - a.Int
		return &out
	})
}

// Known returns a condition that the operands decide.
func Known(answer bool, operands value.Value, at value.Origin) value.Value {
	a := value.Bool(answer, at)
	a.Parts, a.Fallback = operands, operands.Any(func(a *value.Atom) bool { return a.Fallback })
	return value.Of(a)
}

// Decided returns the answer of a condition that has only one.
func Decided(condition value.Value) (int64, bool) {
	return condition[0].Int, condition.All(func(a *value.Atom) bool { return a.Int == condition[0].Int })
}

// Compare returns the condition that the comparison at a place holds. Testing is the if statement whose condition it is part of, or nil.
func (c *Calc) Compare(at value.Origin, testing *ir.Node, left, right value.Value) value.Value {
	op, operand, other := at.Node.Token, at.Node.Left(), at.Node.Right()
	if operand.Op == ir.Zero || operand.Op == ir.Const {
		op, left, right, operand, other = mirrored(op), right, left, other, operand
	}
	negate := op == token.NEQ || op == token.GEQ || op == token.GTR
	if negate {
		op = negated(op)
	}
	answer := c.Combine([]value.Value{left, right}, func(operands value.Value) value.Value {
		if other.Op == ir.Zero {
			return c.equalsNil(operands[0], operand.Type, at)
		}
		if a, b := operands[0], operands[1]; op == token.EQL && a.Kind == value.Unknown && a.Opaque.Length == nil && a.Type.IsInteger() && b.IsZero() && !isFallback(testing, operand) {
			return value.Answer(c.Heap.Ask(a.Atom, "==0", false, value.NoDefault), at) // zero is one choice among others
		}
		return c.Ordered(op, operands, at)
	})
	if len(answer) == 0 {
		return c.Undecided(at)
	}
	if answer = c.Truth(answer); negate {
		return Not(answer)
	}
	return answer
}

// isFallback reports whether an if statement, which may be nil, treats zero as "not set" for the number that it tests.
// It does if a branch mentions the number or returns one of its type:
//
//	if attempts == 0 { attempts = 7 }
func isFallback(statement, number *ir.Node) bool {
	if statement == nil || number.Sym == nil {
		return false
	}
	concerns := func(n *ir.Node) bool {
		return n.Sym == number.Sym || n.Op == ir.Return && len(n.Returned()) == 1 && n.Returned()[0].Type == number.Type
	}
	return ir.Contains(statement.Body(), concerns) || ir.Contains(statement.Else(), concerns)
}

func mirrored(op token.Token) token.Token {
	switch op {
	case token.LSS:
		return token.GTR
	case token.GTR:
		return token.LSS
	case token.LEQ:
		return token.GEQ
	case token.GEQ:
		return token.LEQ
	}
	return op
}

// negated returns ==, < or <= for !=, >= or >.
func negated(op token.Token) token.Token {
	switch op {
	case token.GEQ:
		return token.LSS
	case token.GTR:
		return token.LEQ
	}
	return token.EQL
}

// equalsNil returns the condition that a, held in something of the static type, is nil.
func (c *Calc) equalsNil(a value.Alt, static *ir.Type, at value.Origin) value.Value {
	if static.Kind == reflect.Interface && a.Type.Kind != reflect.Interface && a.Type.Kind != reflect.Invalid {
		return Known(false, value.Value{a}, at)
	}
	if a.Kind == value.Const || a.Kind == value.Map {
		return Known(false, value.Value{a}, at)
	}
	if a.Kind == value.List && a.IsZero() && !a.Implicit && a.Origin.Node != nil && a.Origin.Node.Op != ir.Zero { // []T{} is empty and yet not nil
		return c.Undecided(at)
	}
	return c.IsEmpty(a, at)
}

// IsEmpty returns the condition that a is zero, nil or of no length.
func (c *Calc) IsEmpty(a value.Alt, at value.Origin) value.Value {
	switch a.Kind {
	case value.List:
		if (len(a.Elems) > 0 || a.Growing) && !slices.ContainsFunc(a.Elems, func(e value.Elem) bool { return !e.Many && e.When.Certain() }) {
			return c.Undecided(at)
		}
	case value.Unknown:
		o := a.Opaque
		if o.NonNil {
			break
		}
		if o.Length != nil && o.Length.Kind != value.Map {
			return c.IsEmpty(value.Alt{Atom: o.Length}, at)
		}
		likely, strength := true, value.Implied // by default an error is nil, and a setting is left out
		switch {
		case a.Type.IsError() && o.Setting: // parsing a variable that is not set fails
			likely, strength = false, value.Declared
		case a.Type.IsError():
			strength = value.Success
		case o.Setting:
			strength = value.Declared
		case o.Length != nil || !o.Open && a.Type.Kind == reflect.Slice:
			strength = value.NoDefault
		}
		return value.Answer(c.Heap.Ask(a.Atom, "empty", likely, strength), at)
	}
	return Known(a.IsZero(), value.Value{a}, at)
}

// Ordered returns the condition that the two operands are ==, < or <=.
func (c *Calc) Ordered(op token.Token, operands value.Value, at value.Origin) value.Value {
	a, b := operands[0], operands[1]
	scalar := func(a *value.Atom) bool { return a.Kind == value.Const || a.Kind == value.Nil }
	if operands.All(scalar) {
		order := cmp.Or(cmp.Compare(a.Text, b.Text), cmp.Compare(a.Int, b.Int))
		return Known(order == 0 && op != token.LSS || order < 0 && op != token.EQL, operands, at)
	}
	if a.Kind != value.Unknown && b.Kind == value.Unknown && op == token.EQL {
		a, b = b, a
	}
	switch {
	case a.Kind != value.Unknown:
		return c.Undecided(at)
	case b.Kind == value.Unknown && a.Opaque.ID == b.Opaque.ID:
		return Known(op != token.LSS, operands, at)
	case b.Kind == value.Unknown:
		return value.Answer(c.Heap.Ask(a.Atom, op.String()+b.Opaque.ID, false, value.NoDefault), at)
	case !scalar(b.Atom):
		return c.Undecided(at)
	case a.Type.Kind == reflect.Bool && op == token.EQL:
		if b.IsZero() {
			return Not(c.Truth(value.Value{a}))
		}
		return c.Truth(value.Value{a})
	case b.IsZero() && op != token.LSS || b.Int == 1 && op == token.LSS: // x == 0, x <= 0 and x < 1 all ask whether x is set
		return c.IsEmpty(a, at)
	}
	return value.Answer(c.Heap.Ask(a.Atom, op.String()+b.Text+strconv.FormatInt(b.Int, 10), false, value.NoDefault), at)
}
