package flow

import (
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

func (m *machine) list(n *ir.Node) value.Value {
	at := m.origin(n)
	if n.Type.Elem.Kind == reflect.Uint8 {
		for _, e := range n.Elements() {
			m.Share(m.eval(e.Value()))
		}
		if len(n.Elements()) == 0 && n.Type.IsBytes() {
			return value.Of(&value.Atom{Kind: value.Const, Type: n.Type, Origin: at})
		}
		return nil
	}
	list := &value.Atom{Kind: value.List, Type: n.Type, Origin: at}
	for i, e := range n.Elements() {
		if i == value.MaxElems {
			list.Elems = append(list.Elems, value.Elem{Cell: m.Heap.NewCell(e.Type, value.Of(m.CutShort(e.Type, at))), Many: true})
			break
		}
		element := value.Elem{Cell: m.Heap.NewCell(e.Type, m.owned(e.Value())), Many: e.Int >= value.MaxElems} // positions no longer count
		if element.Many {
			list.Elems = append(list.Elems, element)
			continue
		}
		for int64(len(list.Elems)) < e.Int {
			list.Elems = append(list.Elems, value.Elem{Cell: m.Heap.NewCell(n.Type.Elem, m.zero(n.Type.Elem, at))})
		}
		list.Elems = slices.Replace(list.Elems, int(e.Int), min(int(e.Int)+1, len(list.Elems)), element)
	}
	if n.Type.Kind == reflect.Array && int64(len(list.Elems)) < n.Type.Len {
		list.Elems = append(list.Elems, value.Elem{Cell: m.Heap.NewCell(n.Type.Elem, nil), Many: true})
	}
	return value.Of(list)
}

// element returns what an element holds.
func (m *machine) element(cell *value.Cell, at value.Origin) value.Value {
	return m.OrUnknown(m.current(cell, at.Node), cell.Type, at)
}

// elementPlaces returns the cells that an index may refer to, with zero structs in those that were empty.
func (m *machine) elementPlaces(lists, index value.Value, at value.Origin) []place {
	out := m.cellsAt(lists, index)
	for _, p := range out {
		if len(p.cell.Value()) == 0 && p.cell.Type.Kind == reflect.Struct {
			m.Heap.Store(p.cell, m.zero(p.cell.Type, at))
		}
		if !index.All(calc.IsConst) {
			m.noteSlot(p.cell)
		}
	}
	return out
}

func (m *machine) cellsAt(lists, index value.Value) []place {
	var out []place
	for _, list := range lists {
		m.Heap.Work += len(list.Elems)
		if list.Kind == value.Unknown && list.Type.Elem != nil {
			element := m.Heap.Part(list.Atom, "["+indexName(index)+"]", list.Type.Elem)
			element.Opaque.Item = element.Opaque.Item || m.repeat != nil && !index.All(calc.IsConst)
			out = append(out, place{cell: m.Heap.NewCell(element.Type, value.Of(element)), when: list.When})
		}
		if i := index[0].Int; len(index) == 1 && calc.IsConst(index[0].Atom) && 0 <= i && i < int64(len(list.Elems)) && calc.Exact(list.Elems[:i+1]) {
			out = append(out, place{cell: list.Elems[i].Cell, when: list.When})
			continue
		}
		if cell := m.visiting(index); cell != nil && slices.ContainsFunc(list.Elems, func(e value.Elem) bool { return e.Cell == cell }) {
			out = append(out, place{cell: cell, when: list.When})
			continue
		}
		which := m.Heap.NewChoice(len(list.Elems))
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

// visiting returns the element that a loop is at, if index is that loop's, and otherwise nil.
func (m *machine) visiting(index value.Value) *value.Cell {
	if len(index) != 1 || index[0].Kind != value.Unknown {
		return nil
	}
	return m.indexes[index[0].Opaque]
}

func (m *machine) storeElement(target *ir.Node, v value.Value) {
	lists, index := m.eval(target.Operand()), m.eval(target.Key())
	m.changeInPlace(lists)
	places := m.cellsAt(lists, index)
	for _, p := range places {
		if p.cell == m.visiting(index) || len(places) == 1 && index.All(calc.IsConst) && calc.Exact(lists[0].Elems) {
			m.Store(p.cell, v)
		} else {
			m.Store(p.cell, m.Heap.Join(p.cell.Value(), v))
		}
	}
}

// changeInPlace notes that bytes which began as a constant are a buffer, wherever else they have been put.
func (m *machine) changeInPlace(buffer value.Value) {
	for _, a := range buffer {
		if a.Kind == value.Const {
			m.seen.Overwritten[a.Origin] = true
		}
	}
}

// indexed returns the value of an index expression and, for a map, the condition that it has the key.
func (m *machine) indexed(n *ir.Node) (v, ok value.Value) {
	if n.Operand().Type.Kind == reflect.Map {
		return m.Lookup(m.eval(n.Operand()), m.eval(n.Key()), m.origin(n))
	}
	return m.read(m.places(n), n), nil
}

func (m *machine) slice(n *ir.Node, operand value.Value) value.Value {
	at := m.origin(n)
	if n.Operand().Type.Kind == reflect.Pointer {
		operand = m.pointees(operand)
	}
	low, high, limit := n.Bounds()
	bounds, constant := [3]int64{0, -1, -1}, true
	for i, bound := range []*ir.Node{low, high, limit} {
		if bound != nil {
			v := m.eval(bound)
			bounds[i], constant = v[0].Int, constant && len(v) == 1 && calc.IsConst(v[0].Atom)
		}
	}
	return operand.Map(func(a value.Alt) *value.Atom {
		switch {
		case low == nil && high == nil:
			return a.Retyped(n.Type)
		case value.IsText(n.Type):
			if n.Type.IsBytes() { // what is written to the part is not traced back to the whole
				m.changeInPlace(value.Value{a})
			}
			return m.Derive(value.Value{a}, n.Type, at)
		case high != nil && high.Op == ir.Const && high.Int == 0:
			return &value.Atom{Kind: value.List, Type: n.Type, Origin: at}
		}
		if constant && calc.Counted(a.Atom) {
			return calc.Between(a.Atom, bounds[0], bounds[1], n.Type)
		}
		return calc.Some(a.Atom, n.Type)
	})
}
