package eval

import (
	"cmp"
	"fmt"
	"go/token"
	"math"
	"reflect"
	"slices"
	"strings"
)

// Comparison is a constant that the code compared with something made from the key or the topic.
type Comparison struct {
	With   Marks
	Text   string
	Number int64 // if Text is empty
}

const maxComparisons = 32

// Compared records that subject was compared with, or searched for, the constant.
func (m *Machine) Compared(subject, constant Value) {
	const inputs = FromKey | FromTopic
	if subject.Marks&inputs == 0 || constant.Marks&(inputs|unknown) != 0 || len(m.Trace.Compared) >= maxComparisons {
		return
	}
	c := Comparison{With: subject.Marks & inputs, Text: constant.Text()}
	switch kind := constant.Kind(); {
	case (kind == reflect.Uint8 || kind == reflect.Int32) && ' ' <= constant.bits && constant.bits <= '~':
		c.Text = string(rune(constant.bits))
	case isInteger(kind):
		c.Number = constant.Int()
	case c.Text == "":
		return
	}
	if !slices.Contains(m.Trace.Compared, c) {
		m.Trace.Compared = append(m.Trace.Compared, c)
	}
}

// Equal is == on values of one type that is no interface.
func (m *Machine) Equal(a, b Value) Value {
	if (a.Marks|b.Marks)&unknown != 0 {
		return Derive(a, b)
	}
	switch kind := a.Kind(); {
	case isInteger(kind):
		return Derive(Bool(a.bits == b.bits), a, b)
	case isFloat(kind):
		return Derive(Bool(a.Float() == b.Float()), a, b)
	}
	x, xFrom := m.identity(a)
	y, yFrom := m.identity(b)
	return Derive(Bool(x == y), xFrom, yFrom)
}

// Order returns a number that is negative, zero or positive as a is below, at or above b. Both must be known.
func (m *Machine) Order(a, b Value) int {
	switch kind := a.Kind(); {
	case isSigned(kind):
		return cmp.Compare(a.Int(), b.Int())
	case isFloat(kind):
		return cmp.Compare(a.Float(), b.Float())
	case kind == reflect.String:
		m.Spend(min(len(a.Text()), len(b.Text())))
		return strings.Compare(a.Text(), b.Text())
	}
	return cmp.Compare(a.bits, b.bits)
}

func (m *Machine) ordered(op token.Token, a, b Value) Value {
	if isFloat(a.Kind()) && (math.IsNaN(a.Float()) || math.IsNaN(b.Float())) {
		return Derive(Bool(false), a, b)
	}
	order := m.Order(a, b)
	holds := order < 0 && (op == token.LSS || op == token.LEQ) ||
		order > 0 && (op == token.GTR || op == token.GEQ) ||
		order == 0 && (op == token.LEQ || op == token.GEQ)
	return Derive(Bool(holds), a, b)
}

// identity is equal for equal values. A zero value has the zero identity, however it was made.
type identity struct {
	bits uint64
	ref  any
}

// identity also returns a value with the marks of all v's parts, which is unknown if one of them is.
func (m *Machine) identity(v Value) (identity, Value) {
	from := Derive(Value{}, v)
	var parts []string
	add := func(name any, part Value) {
		m.Spend(10)
		id, partFrom := m.identity(part)
		from = Derive(from, partFrom)
		if text, ok := id.ref.(string); ok {
			parts = append(parts, fmt.Sprintf("%v=%d:%s", name, len(text), text))
		} else if id != (identity{}) {
			parts = append(parts, fmt.Sprintf("%v=%d,%p", name, id.bits, id.ref))
		}
	}
	switch ref := v.ref.(type) {
	case string:
		m.Spend(len(ref))
		if ref == "" {
			return identity{}, from
		}
		return identity{ref: ref}, from
	case []Value, tuple: // comparable with nil only
		return identity{bits: 1}, from
	case *host:
		return identity{}, Unknown("a comparison of a library's values")
	case array:
		for i, elem := range ref {
			add(i, elem)
		}
	case *record:
		from = Derive(from, ref.rest)
		for _, field := range ref.fields {
			add(field.name, *field.cell)
		}
	default:
		return identity{v.bits, ref}, from
	}
	if parts == nil {
		return identity{}, from
	}
	slices.Sort(parts)
	return identity{ref: strings.Join(parts, ";")}, from
}
