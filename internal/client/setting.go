package client

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Read turns a value into a setting of p. Decode returns false for what it does not know.
func Read[T any](p *Producer, v value.Value, decode func(*value.Atom) (T, bool)) model.Setting[T] {
	p.Model.Open = p.Model.Open || v.Open()
	usual := v.Rank()
	setting := make(model.Setting[T], len(v))
	for i, a := range v {
		c := &setting[i]
		c.Value, c.Known = decode(a.Atom)
		c.OptIn, c.Open = a.When.Rank() > usual, v.Open()
		if !a.Implicit {
			c.At = Chosen(a)
			if a.Set != nil {
				c.Set = a.Set.Position()
			}
		} else if a.Set != nil {
			c.Omitted = a.Origin.Position()
		}
	}
	return setting
}

// Chosen returns where the user would change a setting: where its value is
// written if a caller passes it in or if it is more than a number or a string,
// and otherwise where it is given to the client.
func Chosen(a value.Alt) source.Position {
	if a.Kind == value.Unknown { // a partitioner that is built around a function of the caller's
		for _, arg := range a.Opaque.Args {
			if len(arg) == 1 && arg[0].Type.Kind == reflect.Func && arg[0].Origin.Frame.Calls(a.Origin.Frame) {
				a.Atom = arg[0].Atom
			}
		}
	}
	written := a.Origin.Position()
	if a.Set == nil {
		return written
	}
	set := a.Set.Position()
	plain := a.Kind == value.Const || a.Kind == value.Nil
	named := a.Type.Pkg != "" && a.Type.Pkg != "time"
	if written.Editable() && (!set.Editable() || !a.Fallback && !a.Picked && (!plain || named || a.Origin.Frame.Calls(a.Set.Frame))) {
		return written
	}
	return cmp.Or(set, written)
}

// Int decodes a number.
func Int(a *value.Atom) (int64, bool) { return a.Int, a.Kind == value.Const || a.Kind == value.Nil }

// Bool decodes a boolean.
func Bool(a *value.Atom) (bool, bool) {
	n, ok := Int(a)
	return n != 0, ok
}

// Given decodes whether a value is other than zero, taking it that a run-time value is.
func Given(a *value.Atom) (bool, bool) { return !a.IsZero(), true }

// ReadPartitioner sets the partitioner of p from v, in which nil stands for the client's default.
func (c *Call) ReadPartitioner(p *Producer, v value.Value, dialect func() *probe.Dialect, byDefault model.Partitioner) {
	setting := Read(p, v, func(a *value.Atom) (model.Partitioner, bool) {
		if a.Kind == value.Nil || a.Implicit {
			return byDefault, true
		}
		return c.Examine(a, dialect())
	})
	if slices.ContainsFunc(setting, func(choice model.Choice[model.Partitioner]) bool { return choice.Value.Configurable }) {
		setting = append(setting, model.Choice[model.Partitioner]{OptIn: true})
	}
	p.Model.Partitioner = setting
}

// Convert returns a setting with each value converted.
func Convert[T, U any](s model.Setting[T], convert func(T) U) model.Setting[U] {
	out := make(model.Setting[U], len(s))
	for i, c := range s {
		out[i] = model.Choice[U]{Value: convert(c.Value), Known: c.Known, OptIn: c.OptIn, Open: c.Open, At: c.At, Set: c.Set, Omitted: c.Omitted}
	}
	return out
}

// LeaveOpen notes that a caller outside the program can overwrite s.
func LeaveOpen[T any](s model.Setting[T]) {
	for i := range s {
		s[i].Open = true
	}
}

// Acks converts the protocol's number of acknowledgements.
func Acks(n int64) model.Acks {
	switch n {
	case 0:
		return model.AcksNone
	case 1:
		return model.AcksLeader
	}
	return model.AcksAll
}

// Certainly returns where s is chosen, and whether it satisfies test on the default path.
func Certainly[T any](s model.Setting[T], test func(T) bool) (source.Position, bool) {
	c, ok := s.Certainly(test)
	return c.At, ok
}

// Above is a test for numbers greater than limit.
func Above(limit int64) func(int64) bool { return func(n int64) bool { return n > limit } }

// Below is a test for numbers less than limit.
func Below(limit int64) func(int64) bool { return func(n int64) bool { return n < limit } }

// Not is a test for numbers other than want.
func Not(want int64) func(int64) bool { return func(n int64) bool { return n != want } }

// CheckAcks rejects a number of acknowledgements that no broker accepts.
func (p *Producer) CheckAcks(acks model.Setting[int64]) {
	if at, ok := Certainly(acks, func(n int64) bool { return n < AllReplicas || n > 1 }); ok {
		p.Reject("the number of acknowledgements is not 0, 1 or -1, so every write is refused", "wait for all replicas (-1)", "", at)
	}
}

// LacksTopic reports whether a topic is certainly empty. An exported field of the program's that nothing sets
// does not count: it is a setting, which some commands leave out because they never turn Kafka on.
func (c *Call) LacksTopic(topic value.Value) bool {
	return Empty(topic) && !slices.ContainsFunc(topic, func(a value.Alt) bool {
		for hop := a.Via; hop != nil && a.Implicit; hop = hop.Prev {
			if n := hop.At.Node; n.Op == ir.Field && token.IsExported(n.Sym.Name) && n.Sym.Pkg != c.Func.Pkg {
				return true
			}
		}
		return false
	})
}

// Empty reports whether v is zero on every path, and no caller could make it otherwise.
func Empty(v value.Value) bool { return v.All((*value.Atom).IsZero) }

// MayBeEmpty reports whether a is a run-time string that nothing shows to have any text.
func MayBeEmpty(a value.Alt) bool {
	return a.Kind == value.Unknown && !a.Opaque.NonNil && a.When.Rank() == value.NoDefault
}
