package eval

import (
	"reflect"

	"github.com/kafkalint/kafkalint/internal/ir"
)

func (m *Machine) builtin(f *frame, n *ir.Node, args []Value) Value {
	switch name, count := n.Text, len(args); {
	case name == "len" && count == 1:
		return length(args[0])
	case name == "cap" && count == 1 && args[0].Kind() == reflect.Slice:
		return Derive(Int(int64(cap(args[0].Elems()))), args[0])
	case name == "new":
		return Pointer(m.newCell(append(args, Value{})[0]))
	case name == "make":
		return m.make(f.types.resolve(n.Type), args)
	case name == "append" && count == 2:
		return m.Append(args[0], args[1])
	case name == "copy" && count == 2:
		return m.Copy(args[0], args[1])
	case name == "delete" && count == 2:
		m.Delete(args[0], args[1])
	case name == "clear" && count == 1:
		if t, ok := args[0].ref.(*table); ok {
			*t = table{index: map[identity]*entry{}}
		}
		m.Copy(Slice(args[0].Elems()), Slice(m.Allocate(len(args[0].Elems()))))
	case (name == "min" || name == "max") && count > 0:
		best := args[0]
		for _, arg := range args[1:] {
			if (m.Order(arg, best) < 0) == (name == "min") {
				best = arg
			}
		}
		return Derive(best, args...)
	case name == "panic" && count == 1:
		panic(&Failure{Kind: Panic, Reason: "panics", value: args[0]})
	case name == "recover":
		return m.recover()
	case name != "print" && name != "println":
		return unsupported()
	}
	return Value{}
}

func (m *Machine) recover() Value {
	failure := m.panic.failure
	if failure == nil || len(m.stack) != m.panic.stack {
		return Value{}
	}
	m.panic.failure = nil
	if failure.value.Type == nil {
		return Error()
	}
	return failure.value
}

func length(v Value) Value {
	if t, ok := v.ref.(*table); ok {
		return Derive(Int(int64(len(t.entries))), t.lost)
	}
	if v.Type != nil && v.Type.Deref().Kind == reflect.Array {
		return Int(v.Type.Deref().Len)
	}
	return Derive(Int(int64(len(v.Elems())+len(v.Text()))), v)
}

func (m *Machine) make(t *ir.Type, sizes []Value) Value {
	switch {
	case t.Kind == reflect.Map:
		return m.Map()
	case t.Kind != reflect.Slice || len(sizes) == 0:
		return Unknown("a channel")
	case !sizes[0].Known():
		return sizes[0]
	}
	length, capacity := sizes[0].Int(), sizes[0].Int()
	if last := sizes[len(sizes)-1]; last.Known() {
		capacity = last.Int()
	}
	if length < 0 || capacity < length {
		m.Panic("a slice's size is out of range")
	}
	return Slice(m.Allocate(int(min(capacity, maxRunSteps)))[:length])
}

// listed returns the elements of a slice, or the bytes of a string.
func (m *Machine) listed(v Value) []Value {
	if v.Text() != "" {
		v = m.Bytes(v)
	}
	return v.Elems()
}

// Append is the built-in function, for a slice or string of more elements.
func (m *Machine) Append(list, more Value) Value {
	from := Derive(Value{}, list, more)
	if !from.Known() {
		return from
	}
	elems, added := list.Elems(), m.listed(more)
	length := len(elems) + len(added)
	if length > cap(elems) {
		grown := m.Allocate(max(length, 2*cap(elems)))
		m.Copy(Slice(grown), list)
		elems = grown[:len(elems)]
	}
	m.Copy(Slice(elems[len(elems):length]), Slice(added))
	return Slice(elems[:length]).With(from.Marks)
}

// Copy is the built-in function.
func (m *Machine) Copy(to, from Value) Value {
	if origin := Derive(Value{}, to, from); !origin.Known() {
		m.forget(origin, to)
		return origin
	}
	target, source := to.Elems(), m.listed(from)
	copies := m.Allocate(min(len(target), len(source))) // the slices may overlap
	for i := range copies {
		copies[i] = m.Clone(source[i]).With(from.Marks)
	}
	for i, v := range copies {
		m.Store(&target[i], v)
	}
	return Int(int64(len(copies)))
}
