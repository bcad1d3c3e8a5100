package eval

import (
	"go/token"
	"math"
	"reflect"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// integer returns the integer of type t that has the low bits.
func integer(t *ir.Type, bits uint64) Value { return Value{Type: t, bits: wrap(t.Kind, bits)} }

func wrap(kind reflect.Kind, bits uint64) uint64 {
	switch kind {
	case reflect.Int8:
		bits = uint64(int8(bits))
	case reflect.Int16:
		bits = uint64(int16(bits))
	case reflect.Int32:
		bits = uint64(int32(bits))
	case reflect.Uint8:
		bits = uint64(uint8(bits))
	case reflect.Uint16:
		bits = uint64(uint16(bits))
	case reflect.Uint32:
		bits = uint64(uint32(bits))
	}
	return bits
}

// float returns f rounded to the type t.
func float(t *ir.Type, f float64) Value {
	if t.Kind == reflect.Float32 {
		f = float64(float32(f))
	}
	return Float(f).As(t)
}

func unsupported() Value { return Unknown("an operation that is not evaluated") }

// Arithmetic applies a binary operator that yields the type of a.
func (m *Machine) Arithmetic(op token.Token, a, b Value) Value {
	marks := a.Marks | b.Marks
	switch kind := a.Kind(); {
	case marks&unknown != 0:
		return Derive(a, b)
	case isInteger(kind):
		if op == token.QUO || op == token.REM {
			m.Divisor(b)
		} else if (op == token.SHL || op == token.SHR) && isSigned(b.Kind()) && b.Int() < 0 {
			m.Panic("negative shift amount")
		}
		return Value{Type: a.Type, Marks: marks, bits: wrap(kind, integerOp(op, a.bits, b.bits, isSigned(kind)))}
	case isFloat(kind):
		return floatOp(op, a, m.convert(b, a.Type)).With(marks)
	case kind == reflect.String:
		m.Spend(len(a.Text()) + len(b.Text()))
		return String(a.Text() + b.Text()).As(a.Type).With(marks)
	}
	return unsupported()
}

// integerOp works in 64 bits. The operands are extended by their sign, so the low bits are exact.
func integerOp(op token.Token, x, y uint64, signed bool) uint64 {
	switch {
	case op == token.QUO && signed:
		return uint64(int64(x) / int64(y))
	case op == token.REM && signed:
		return uint64(int64(x) % int64(y))
	case op == token.SHR && signed:
		return uint64(int64(x) >> y)
	}
	switch op {
	case token.ADD:
		return x + y
	case token.SUB:
		return x - y
	case token.MUL:
		return x * y
	case token.QUO:
		return x / y
	case token.REM:
		return x % y
	case token.AND:
		return x & y
	case token.OR:
		return x | y
	case token.XOR:
		return x ^ y
	case token.AND_NOT:
		return x &^ y
	case token.SHL:
		return x << y
	default:
		return x >> y
	}
}

func floatOp(op token.Token, a, b Value) Value {
	switch x, y := a.Float(), b.Float(); op {
	case token.ADD:
		return float(a.Type, x+y)
	case token.SUB:
		return float(a.Type, x-y)
	case token.MUL:
		return float(a.Type, x*y)
	default:
		return float(a.Type, x/y)
	}
}

func unary(op token.Token, v Value) Value {
	switch kind := v.Kind(); {
	case !v.Known() || op == token.ADD:
		return v
	case op == token.NOT:
		return Bool(v.bits == 0).With(v.Marks)
	case isFloat(kind):
		return float(v.Type, -v.Float()).With(v.Marks)
	case !isInteger(kind):
		return unsupported()
	case op == token.SUB:
		return integer(v.Type, -v.bits).With(v.Marks)
	}
	return integer(v.Type, ^v.bits).With(v.Marks)
}

// convert is Go's conversion of v to t.
func (m *Machine) convert(v Value, t *ir.Type) Value {
	from := v.Kind()
	switch {
	case !v.Known():
		return v
	case t.Kind == reflect.Invalid:
		return Unknown("a type parameter").With(v.Marks)
	case t.Kind == reflect.UnsafePointer:
		return m.forget(Unknown("package unsafe").With(v.Marks), v)
	case from == reflect.Invalid && t.Kind != reflect.Interface && !v.IsNil():
		return unsupported()
	case isInteger(t.Kind) && isFloat(from):
		return truncate(v.Float(), t).With(v.Marks)
	case isInteger(t.Kind):
		return integer(t, v.bits).With(v.Marks)
	case isFloat(t.Kind):
		return toFloat(v, t).With(v.Marks)
	case t.Kind == reflect.String:
		return m.toString(v).As(t)
	case t.IsBytes() && from == reflect.String:
		return m.Bytes(v).As(t)
	case t.Kind == reflect.Slice && from == reflect.String:
		runes := []rune(v.Text())
		elems := m.Allocate(len(runes))
		for i, r := range runes {
			elems[i] = Int(int64(r)).With(v.Marks)
		}
		return Slice(elems).As(t).With(v.Marks)
	case t.Deref().Kind == reflect.Array && from == reflect.Slice:
		if int64(len(v.Elems())) < t.Deref().Len {
			m.OutOfBounds()
		}
		shared := Array(v.Elems()[:t.Deref().Len])
		if t.Kind == reflect.Pointer {
			return Pointer(&shared).As(t)
		}
		return m.Clone(shared).As(t)
	}
	return v.As(t)
}

// truncate converts a float to an integer. Out of range, the result depends on the processor.
func truncate(f float64, t *ir.Type) Value {
	whole := math.Trunc(f)
	switch signed := isSigned(t.Kind); {
	case signed && whole >= -(1<<63) && whole < 1<<63 && integer(t, uint64(int64(whole))).Int() == int64(whole):
		return integer(t, uint64(int64(whole)))
	case !signed && whole >= 0 && whole < 1<<64 && integer(t, uint64(whole)).bits == uint64(whole):
		return integer(t, uint64(whole))
	}
	return Unknown("a conversion that overflows")
}

func toFloat(v Value, t *ir.Type) Value {
	switch signed := isSigned(v.Kind()); {
	case isFloat(v.Kind()):
		return float(t, v.Float())
	case signed && t.Kind == reflect.Float32: // rounded once, not by way of float64
		return float(t, float64(float32(v.Int())))
	case signed:
		return float(t, float64(v.Int()))
	case t.Kind == reflect.Float32:
		return float(t, float64(float32(v.bits)))
	}
	return float(t, float64(v.bits))
}

func (m *Machine) toString(v Value) Value {
	switch {
	case isInteger(v.Kind()):
		return String(string(rune(min(v.bits, math.MaxInt32)))).With(v.Marks)
	case v.Kind() != reflect.Slice || v.Type.IsBytes():
		return m.Text(v)
	}
	m.Spend(len(v.Elems()))
	runes := make([]rune, len(v.Elems()))
	for i, elem := range v.Elems() {
		runes[i] = rune(elem.bits)
	}
	return Derive(String(string(runes)), v.Elems()...)
}
