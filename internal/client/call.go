package client

import (
	"path"
	"reflect"

	"golang.org/x/mod/semver"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// SendMethod is the name under which a channel send reaches Interpret, when the channel came from a client.
const SendMethod = "<-"

// Call is one call of a client's API.
type Call struct {
	Host
	Heap   *value.Heap
	Client *Client
	Func   ir.Ref
	At     value.Origin
	Recv   value.Alt // its Atom is nil unless Func is a method
	Args   []value.Value
	Result *ir.Type // of the first result
	// Discarded means that nothing is done with the results.
	Discarded bool
}

// Package returns the last element of the called package's path.
func (c *Call) Package() string { return path.Base(c.Func.Pkg) }

// Arg returns an argument, or an unknown value if this version of the client takes fewer.
func (c *Call) Arg(i int) value.Value {
	if i >= len(c.Args) {
		return value.Of(c.Heap.Unknown(ir.Invalid, c.At))
	}
	return c.Args[i]
}

// Handle returns a result that stands for some state of the client's.
func (c *Call) Handle(state any) value.Value {
	a := c.Heap.Unknown(c.Result, c.At)
	a.Opaque.NonNil, a.Opaque.Handle = true, state
	return value.Of(a)
}

// NewProducer registers a producer that this call makes.
func (c *Call) NewProducer() *Producer {
	return c.Register(&Producer{
		Client: c.Client, Origin: c.At, Type: c.Result,
		Model: model.Producer{Client: c.Client.Name, Version: c.Version(c.Func.Pkg)},
	})
}

// Producer returns the producer that the method is called on.
func (c *Call) Producer() *Producer {
	if c.Recv.Atom != nil {
		if p, ok := c.Recv.Handle().(*Producer); ok {
			return p
		}
	}
	return c.Unresolved(c.Client)
}

// NewObject returns an empty struct of the type that the call returns a pointer to, and that pointer.
func (c *Call) NewObject() (*value.Object, value.Value) {
	o := c.Heap.NewObject(c.Result.Deref(), c.At)
	cell := c.Heap.NewCell(o.Type, value.Of(o.Atom()))
	return o, value.Of(&value.Atom{Kind: value.Pointer, Type: c.Result, Origin: c.At, Cell: cell})
}

// Preset gives a new object a value in a chain of fields, as the client's constructor would.
func (c *Call) Preset(o *value.Object, v value.Value, fields ...string) {
	for _, name := range fields[:len(fields)-1] {
		if o.Lookup(name) == nil {
			inner := c.Heap.NewObject(&ir.Type{Kind: reflect.Struct, Pkg: o.Type.Pkg}, o.Origin)
			o.Add(name, inner.Type, value.Of(inner.Atom()))
		}
		o = o.Lookup(name).Value()[0].Object
	}
	o.Add(fields[len(fields)-1], v[0].Type, v)
}

// Default returns an integer or boolean that the client chose, not the user.
func Default(n int64) value.Value {
	return value.Of(&value.Atom{Kind: value.Const, Implicit: true, Type: value.IntType, Int: n})
}

// Text returns a constant string.
func Text(s string) value.Value {
	return value.Of(&value.Atom{Kind: value.Const, Implicit: true, Type: value.StringType, Text: s})
}

// Unset is a field that nobody has set.
func Unset() value.Value { return value.Of(value.Absent) }

// Or returns v, with fallback in place of each alternative that satisfies missing.
func Or(v, fallback value.Value, missing func(value.Alt) bool) value.Value {
	var out value.Value
	for _, a := range v {
		if missing(a) {
			out = append(out, fallback.Under(a.When)...)
		} else {
			out = append(out, a)
		}
	}
	if len(out) == 0 {
		return fallback
	}
	return out
}

// IsZero is a test for Or.
func IsZero(a value.Alt) bool { return a.IsZero() }

// Inherited reports whether a is a field of an unknown struct, which this program has not set.
func Inherited(a value.Alt) bool { return a.Kind == value.Unknown && a.Set == nil }

// MessageOf reads a message from the fields that most clients have.
func (c *Call) MessageOf(msg value.Alt) Message {
	v, made := value.Of(msg.Atom), msg.Origin
	if msg.Kind == value.Unknown {
		made = c.At
	} else if msg.Kind == value.Pointer {
		if pointee := msg.Cell.Value(); len(pointee) > 0 {
			made = pointee[0].Origin
		}
	}
	return Message{At: c.At, Made: made, Topic: c.Field(v, "Topic"), Key: c.Key(v, "Key"), Value: c.Held(v, "Value"), Partition: c.Partition(v)}
}

// Partition reads that field of a struct. Whether it is set matters more than to what.
func (c *Call) Partition(v value.Value) (partition value.Value) {
	c.Sharpen(func() { partition = c.Field(v, "Partition") })
	return partition
}

// Since reports whether version is first or later. An unknown version is taken to be the latest.
func Since(version, first string) bool {
	return !semver.IsValid(version) || semver.Compare(version, first) >= 0
}
