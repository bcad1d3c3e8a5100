package eval

import (
	"math"
	"reflect"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Marks say what a value was computed from. They follow data, not control flow.
type Marks uint8

// The marks.
const (
	unknown   Marks = 1 << iota // the value is not known, and its ref is a reason
	FromKey                     // the message's key
	FromTopic                   // the topic's name
	FromHash                    // a library's hash function
	Raced                       // memory that another goroutine may be writing
)

// Value is a Go value. The zero Value is the zero value of every type: an
// expression stamps its static type on what it yields, so only a value in an
// interface relies on the Type that it was stored with.
type Value struct {
	Type  *ir.Type
	Marks Marks
	bits  uint64 // a boolean, an integer extended to 64 bits, or a float64
	ref   any    // a string, a slice's []Value, a pointer's *Value, one of the types below, or a native's own
}

type (
	reason string  // names the origin of an unknown value
	array  []Value // unlike a slice, it is copied with its value
	tuple  []Value
)

var (
	boolType   = &ir.Type{Kind: reflect.Bool}
	byteType   = &ir.Type{Kind: reflect.Uint8}
	intType    = &ir.Type{Kind: reflect.Int}
	floatType  = &ir.Type{Kind: reflect.Float64}
	stringType = &ir.Type{Kind: reflect.String}
	bytesType  = &ir.Type{Kind: reflect.Slice, Elem: byteType}
	funcType   = &ir.Type{Kind: reflect.Func}
	objectType = &ir.Type{Kind: reflect.Pointer, Elem: &ir.Type{Kind: reflect.Struct, Name: "native"}}
)

// Unknown returns a value of which only the origin is known, such as "the result of os.Getenv".
func Unknown(origin string) Value { return Value{Marks: unknown, ref: reason(origin)} }

// Int returns an integer. It must fit the type of the expression that will yield it.
func Int(i int64) Value { return Value{Type: intType, bits: uint64(i)} }

// Float returns a float64.
func Float(f float64) Value { return Value{Type: floatType, bits: math.Float64bits(f)} }

// String returns a string.
func String(s string) Value { return Value{Type: stringType, ref: s} }

// Bool returns a boolean.
func Bool(b bool) Value {
	if b {
		return Value{Type: boolType, bits: 1}
	}
	return Value{Type: boolType}
}

// Slice returns a slice that shares the elements.
func Slice(elems []Value) Value {
	if elems == nil {
		return Value{}
	}
	return Value{ref: elems}
}

// Array returns an array that owns the elements.
func Array(elems []Value) Value { return Value{ref: array(elems)} }

// Tuple returns the results of a function that has several.
func Tuple(results ...Value) Value { return Value{ref: tuple(results)} }

// Pointer returns a pointer to the variable.
func Pointer(cell *Value) Value { return Value{Type: objectType, ref: cell} }

// Host wraps a Go value that only natives look into.
func Host(x any) Value { return Value{ref: &host{x}} }

type host struct{ value any }

// Methods is the method set of an object that a native made. The natives get no receiver.
type Methods map[string]Native

type object struct {
	methods Methods
	state   *Value
}

// Object returns a value that has the methods and equals only itself.
func Object(methods Methods) Value { return Stateful(nil, methods) }

// Stateful returns an Object whose state becomes unknown if the object is given to unknown code.
func Stateful(state *Value, methods Methods) Value {
	return Value{Type: objectType, ref: &object{methods, state}}
}

// Error returns a new non-nil error.
func Error() Value { return Object(Methods{"Error": Returns(Unknown("the text of an error"))}) }

// Known reports whether v is known. Its parts may still not be.
func (v Value) Known() bool { return v.Marks&unknown == 0 }

// IsNil reports whether v is a nil function, map, pointer or slice, or an interface that holds nothing.
func (v Value) IsNil() bool { return v.ref == nil && v.bits == 0 }

// Int returns the integer, or its bit pattern if it is unsigned.
func (v Value) Int() int64 { return int64(v.bits) }

// Float returns the floating-point number.
func (v Value) Float() float64 { return math.Float64frombits(v.bits) }

// Text returns the string.
func (v Value) Text() string {
	s, _ := v.ref.(string)
	return s
}

// Elems returns the elements of a slice.
func (v Value) Elems() []Value {
	elems, _ := v.ref.([]Value)
	return elems
}

// Host returns what Host wrapped, or nil.
func (v Value) Host() any {
	if h, ok := v.ref.(*host); ok {
		return h.value
	}
	return nil
}

// Result returns one of the results of a call that has several.
func (v Value) Result(i int) Value {
	if results, ok := v.ref.(tuple); ok && i < len(results) {
		return results[i]
	}
	if v.Known() {
		return Unknown("code with a type error")
	}
	return v
}

// With returns v with the marks added, except that a known value stays known.
func (v Value) With(marks Marks) Value {
	v.Marks |= marks &^ unknown
	return v
}

// As returns v with the type t, unless t says nothing of the value's own type.
func (v Value) As(t *ir.Type) Value {
	if t != nil && t.Kind != reflect.Invalid && t.Kind != reflect.Interface {
		v.Type = t
	}
	return v
}

// Kind returns the kind of v's type, which is Invalid for a nil interface.
func (v Value) Kind() reflect.Kind {
	if v.Type == nil {
		return reflect.Invalid
	}
	return v.Type.Kind
}

// Derive returns result with the marks of the operands, or the first unknown operand in its place.
func Derive(result Value, operands ...Value) Value {
	for _, operand := range operands {
		if result.Known() && !operand.Known() {
			result = operand.With(result.Marks)
		}
		result = result.With(operand.Marks)
	}
	return result
}

// Text returns a string or a slice of bytes as a string, which is unknown if any byte is.
func (m *Machine) Text(v Value) Value {
	elems, ok := v.ref.([]Value)
	if !ok {
		return v.As(stringType)
	}
	m.Spend(len(elems))
	text, marks := make([]byte, len(elems)), v.Marks
	for i, elem := range elems {
		if !elem.Known() {
			return elem.With(marks)
		}
		text[i], marks = byte(elem.bits), marks|elem.Marks
	}
	return String(string(text)).With(marks)
}

// Bytes returns a string as a new slice of bytes.
func (m *Machine) Bytes(s Value) Value {
	if !s.Known() {
		return s
	}
	text := s.Text()
	elems := m.Allocate(len(text))
	for i := range elems {
		elems[i] = Value{Type: byteType, Marks: s.Marks, bits: uint64(text[i])}
	}
	return Value{Type: bytesType, Marks: s.Marks, ref: elems}
}
