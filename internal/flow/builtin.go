package flow

import (
	"reflect"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file runs the built-in functions.

func (m *machine) builtin(n *ir.Node, args []value.Value) value.Value {
	at := m.origin(n)
	switch {
	case n.Text == "panic":
		m.dead = true
	case n.Text == "close":
		m.task.Signals++
	case n.Text == "new":
		v := m.zero(n.Type.Deref(), at)
		if len(args) > 0 {
			v = args[0]
		}
		return value.Of(&value.Atom{Kind: value.Pointer, Type: n.Type, Origin: at, Cell: m.Heap.NewCell(n.Type.Deref(), v)})
	case n.Text == "make" && n.Type.Kind == reflect.Map:
		return value.Of(m.Heap.NewObject(n.Type, at).Atom())
	case n.Text == "make" && n.Type.Kind == reflect.Chan:
		return m.makeChannel(n.Type, args, at)
	case len(args) == 0:
	case n.Text == "make" && n.Type.Kind == reflect.Slice && !n.Type.IsBytes():
		return m.MakeList(n.Type, args[0], at)
	case n.Text == "len":
		return m.Length(args[0], n.Type, at)
	case n.Text == "clear":
		for _, a := range args[0].Where(func(a value.Alt) bool { return a.Kind == value.Map }) {
			for _, e := range a.Object.Entries {
				m.when(a.When, func() { m.Store(e.Cell, value.Of(value.Absent)) })
			}
		}
	case len(args) == 1:
	case n.Text == "append" && n.Type.IsBytes():
		return m.Combine(args, func(parts value.Value) value.Value {
			if parts.All(calc.IsNil) {
				return parts[:1]
			}
			return m.Concat(parts, n.Type, at)
		})
	case n.Text == "append":
		if n.Args()[1].Op != ir.Composite && args[0].All((*value.Atom).IsZero) { // append([]T(nil), list...) makes a copy
			args = []value.Value{args[0], m.Heap.CloneLists(args[1])}
		}
		return m.Append(args, n.Type, at, m.repeat != nil && m.repeat.Loop && m.repeat.At.Frame == at.Frame) // what a loop adds, it adds many times
	case n.Text == "copy":
		m.changeInPlace(args[0])
		for _, p := range m.cellsAt(args[0], m.Unknown(value.IntType, at)) {
			m.Store(p.cell, m.Heap.Join(p.cell.Value(), m.Heap.Copy(m.read(m.cellsAt(args[1], m.Unknown(value.IntType, at)), n))))
		}
	case n.Text == "delete":
		if _, ok := args[1].Constant(); ok {
			m.Put(args[0], args[1], value.Of(value.Absent), value.Origin{})
		}
	}
	return nil
}

// makeChannel is make for a channel.
func (m *machine) makeChannel(t *ir.Type, args []value.Value, at value.Origin) value.Value {
	c := &value.Channel{}
	if len(args) > 0 {
		c.Size = -1
		if size, ok := args[0].Constant(); ok {
			c.Size = size.Int
		}
	}
	m.pace.queues[c] = &describe.Queue{Made: m.repeat}
	return value.Of(&value.Atom{Kind: value.Chan, Type: t, Origin: at, Channel: c})
}
