package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

func (m *machine) list(n *ir.Node) value.Value {
	at := m.origin(n)
	if n.Type.Elem.Kind == reflect.Uint8 {
		for _, e := range n.Kids {
			m.share(m.eval(e.Kids[0]))
		}
		if len(n.Kids) == 0 && n.Type.IsBytes() {
			return value.Of(&value.Atom{Kind: value.Const, Type: n.Type, Origin: at})
		}
		return nil
	}
	list := &value.Atom{Kind: value.List, Type: n.Type, Origin: at}
	for i, e := range n.Kids {
		if i == value.MaxElems {
			list.Elems = append(list.Elems, value.Elem{Cell: m.heap.NewCell(e.Type, m.unknown(e.Type, at)), Many: true})
			break
		}
		// Where indexes are skipped, positions no longer count.
		list.Elems = append(list.Elems, value.Elem{Cell: m.heap.NewCell(e.Type, m.owned(e.Kids[0])), Many: e.Int != int64(i)})
	}
	if n.Type.Kind == reflect.Array && int64(len(n.Kids)) < n.Type.Len {
		list.Elems = append(list.Elems, value.Elem{Cell: m.heap.NewCell(n.Type.Elem, nil), Many: true})
	}
	return value.Of(list)
}

// makeList returns a slice of zero values. Its cells hold nothing until they
// are used, so that a loop that fills them all leaves no zero value behind.
func (m *machine) makeList(t *ir.Type, length value.Value, at value.Origin) value.Value {
	const most = 16
	list := &value.Atom{Kind: value.List, Type: t, Origin: at}
	count, many := int64(1), true
	if len(length) == 1 && isConst(length[0].Atom) && length[0].Int <= most {
		count, many = length[0].Int, false
	}
	for range count {
		list.Elems = append(list.Elems, value.Elem{Cell: m.heap.NewCell(t.Elem, nil), Many: many})
	}
	return value.Of(list)
}

// element returns what an element holds.
func (m *machine) element(cell *value.Cell, at value.Origin) value.Value {
	return m.orUnknown(cell.Value(), cell.Type, at)
}

// elements returns the cells that an index may refer to, with zero structs in those that were empty.
func (m *machine) elements(lists, index value.Value, at value.Origin) []place {
	out := m.cellsAt(lists, index)
	for _, p := range out {
		if len(p.cell.Value()) == 0 && p.cell.Type.Kind == reflect.Struct {
			m.heap.Store(p.cell, m.zero(p.cell.Type, at))
		}
	}
	return out
}

func (m *machine) cellsAt(lists, index value.Value) []place {
	var out []place
	for _, list := range lists {
		m.heap.Work += len(list.Elems)
		if list.Kind == value.Unknown && list.Type.Elem != nil {
			element := m.heap.Part(list.Atom, "["+indexName(index)+"]", list.Type.Elem)
			out = append(out, place{cell: m.heap.NewCell(element.Type, value.Of(element)), when: list.When})
		}
		if i := index[0].Int; len(index) == 1 && isConst(index[0].Atom) && 0 <= i && i < int64(len(list.Elems)) && exact(list.Elems[:i+1]) {
			out = append(out, place{cell: list.Elems[i].Cell, when: list.When})
			continue
		}
		which := m.heap.NewChoice(len(list.Elems))
		for i, e := range list.Elems {
			if when, ok := list.When.And(e.When); ok && when.Possible() {
				if len(list.Elems) > 1 {
					when, _ = when.And(value.Guard{{Choice: which, Option: i}})
				}
				out = append(out, place{cell: e.Cell, when: when})
			}
		}
	}
	return out
}

// exact reports whether each of the elements is certainly there, once.
func exact(elems []value.Elem) bool {
	return !slices.ContainsFunc(elems, func(e value.Elem) bool { return e.Many || len(e.When) > 0 })
}

func (m *machine) storeElement(target *ir.Node, v value.Value) {
	lists, index := m.eval(target.Kids[0]), m.eval(target.Kids[1])
	places := m.cellsAt(lists, index)
	for _, p := range places {
		if len(places) == 1 && index.All(isConst) && exact(lists[0].Elems) {
			m.heap.Store(p.cell, v)
		} else {
			m.heap.Store(p.cell, m.heap.Join(p.cell.Value(), v))
		}
	}
}

// indexed returns the value of an index expression and, for a map, the condition that it has the key.
func (m *machine) indexed(n *ir.Node) (v, ok value.Value) {
	if n.Kids[0].Type.Kind == reflect.Map {
		return m.lookup(m.eval(n.Kids[0]), m.eval(n.Kids[1]), n.Type, m.origin(n))
	}
	return m.read(m.places(n)), nil
}

func (m *machine) slice(n *ir.Node) value.Value {
	operand, at := m.eval(n.Kids[0]), m.origin(n)
	if n.Kids[0].Type.Kind == reflect.Pointer {
		operand = m.Field(operand)
	}
	low, high := n.Kids[1], n.Kids[2]
	for _, bound := range n.Kids[1:] {
		if bound != nil {
			m.eval(bound)
		}
	}
	return operand.Map(func(a value.Alt) *value.Atom {
		switch {
		case low == nil && high == nil:
			return a.Retyped(n.Type)
		case value.IsText(n.Type):
			return m.derive(value.Value{a}, n.Type, at)
		case high != nil && high.Op == ir.Const && high.Int == 0:
			return &value.Atom{Kind: value.List, Type: n.Type, Origin: at}
		}
		part := a.Retyped(n.Type)
		part.Elems = slices.Clone(a.Elems)
		for i := range part.Elems {
			part.Elems[i].Many = true
		}
		return part
	})
}

// elemsOf returns the elements of a list that may be unknown.
func (m *machine) elemsOf(list *value.Atom) []value.Elem {
	if list.Kind != value.Unknown {
		return list.Elems
	}
	t := ir.Invalid
	if list.Type.Elem != nil {
		t = list.Type.Elem
	}
	return []value.Elem{{Cell: m.heap.NewCell(t, value.Of(m.heap.Part(list, "[]", t))), When: m.inhabited(list), Many: true}}
}

// joinLists appends lists to one another.
func (m *machine) joinLists(lists []value.Value, t *ir.Type, at value.Origin) value.Value {
	return m.combine(lists, func(parts value.Value) value.Value {
		out := &value.Atom{Kind: value.List, Type: t, Origin: at}
		for i, part := range parts {
			start := len(out.Elems)
			out.Elems = append(out.Elems, m.elemsOf(part.Atom)...)
			for k := start; i > 0 && k < len(out.Elems); k++ {
				// What a loop adds to a list from outside it, it adds many times.
				out.Elems[k].Many = out.Elems[k].Many || m.repeat != nil && m.repeat.loop && m.repeat.at.Frame == at.Frame
			}
		}
		out.Elems = m.condense(out.Elems, len(parts[0].Elems))
		if len(out.Elems) > value.MaxElems {
			m.gap(at, "the list has too many elements to follow them all")
			out.Elems = append(out.Elems[:value.MaxElems-1], m.elemsOf(m.heap.Unknown(t, at))...)
		}
		return value.Of(out)
	})
}

// condense drops the added elements, those from the given index on, that a long list
// already has the like of. A queue that many calls append to then stays short.
func (m *machine) condense(elems []value.Elem, added int) []value.Elem {
	const short = 12
	if added < short || len(elems) == added || exact(elems) {
		return elems
	}
	m.heap.Work += len(elems)
	seen := map[uint64]int{}
	kept := elems[:0]
	for i, e := range elems {
		key := shape(e.Cell.Value())
		if like, ok := seen[key]; ok && i >= added {
			kept[like].Many = true
			continue
		}
		seen[key], kept = len(kept), append(kept, e)
	}
	return kept
}

// Elements implements client.Host.
func (m *machine) Elements(lists value.Value, visit func(value.Alt)) {
	m.Each(lists, func(list value.Alt) {
		for _, e := range m.elemsOf(list.Atom) {
			m.when(e.When, func() {
				if !e.Many {
					m.Each(m.element(e.Cell, list.Origin), visit)
					return
				}
				m.within(&scope{at: list.Origin, batch: true}, func() { m.Each(m.element(e.Cell, list.Origin), visit) })
			})
		}
	})
}

func (m *machine) length(v value.Value, t *ir.Type, at value.Origin) value.Value {
	return v.Map(func(a value.Alt) *value.Atom {
		if a.Kind == value.Const || a.Kind == value.Nil || a.Kind == value.List && exact(a.Elems) {
			return &value.Atom{Kind: value.Const, Type: t, Origin: at, Int: int64(len(a.Text) + len(a.Elems)), Parts: value.Value{a}}
		}
		n := m.heap.Unknown(t, at)
		n.Opaque.Length, n.Opaque.Open = a.Atom, value.Of(a.Atom).Open()
		return n
	})
}

func (m *machine) builtin(n *ir.Node, args []value.Value) value.Value {
	at := m.origin(n)
	switch {
	case n.Text == "panic":
		m.dead = true
	case n.Text == "close":
		m.task.signals++
	case n.Text == "new":
		v := m.zero(n.Type.Deref(), at)
		if len(args) > 0 {
			v = args[0]
		}
		return value.Of(&value.Atom{Kind: value.Pointer, Type: n.Type, Origin: at, Cell: m.heap.NewCell(n.Type.Deref(), v)})
	case n.Text == "make" && n.Type.Kind == reflect.Map:
		return value.Of(m.heap.NewObject(n.Type, at).Atom())
	case n.Text == "make" && n.Type.Kind == reflect.Chan:
		return value.Of(&value.Atom{Kind: value.Chan, Type: n.Type, Origin: at, Channel: &value.Channel{}})
	case len(args) == 0:
	case n.Text == "make" && n.Type.Kind == reflect.Slice && !n.Type.IsBytes():
		return m.makeList(n.Type, args[0], at)
	case n.Text == "len":
		return m.length(args[0], n.Type, at)
	case len(args) == 1:
	case n.Text == "append" && n.Type.IsBytes():
		return m.combine(args, func(parts value.Value) value.Value {
			if parts.All(isNil) {
				return parts[:1]
			}
			return m.concat(parts, n.Type, at)
		})
	case n.Text == "append":
		return m.joinLists(args, n.Type, at)
	case n.Text == "copy":
		for _, p := range m.cellsAt(args[0], m.unknown(value.IntType, at)) {
			m.heap.Store(p.cell, m.heap.Join(p.cell.Value(), m.read(m.cellsAt(args[1], m.unknown(value.IntType, at)))))
		}
	case n.Text == "delete":
		if _, ok := args[1].Constant(); ok {
			m.Put(args[0], args[1], value.Of(value.Absent), value.Origin{})
		}
	}
	return nil
}
