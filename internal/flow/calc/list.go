package calc

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// MakeList returns a slice of zero values. Its cells hold nothing until they
// are used, so that a loop that fills them all leaves no zero value behind.
func (c *Calc) MakeList(t *ir.Type, length value.Value, at value.Origin) value.Value {
	const most = 16 // in a longer list, one element stands for all
	list := &value.Atom{Kind: value.List, Type: t, Origin: at}
	count, many := int64(1), true
	if len(length) == 1 && IsConst(length[0].Atom) && length[0].Int <= most {
		count, many = length[0].Int, false
	}
	for range count {
		list.Elems = append(list.Elems, value.Elem{Cell: c.Heap.NewCell(t.Elem, nil), Many: many})
	}
	return value.Of(list)
}

// Element returns what an element holds.
func (c *Calc) Element(cell *value.Cell, at value.Origin) value.Value {
	return c.OrUnknown(cell.Value(), cell.Type, at)
}

// Exact reports whether each of the elements is certainly there, once.
func Exact(elems []value.Elem) bool {
	return !slices.ContainsFunc(elems, func(e value.Elem) bool { return e.Many || len(e.When) > 0 })
}

// Counted reports whether the length of a list is known.
func Counted(list *value.Atom) bool {
	return list.Kind == value.List && !list.Growing && Exact(list.Elems)
}

// Spread returns the elements of a list if it is known to have exactly those.
func (c *Calc) Spread(list value.Value) ([]value.Value, bool) {
	if len(list) != 1 || !Counted(list[0].Atom) {
		return nil, false
	}
	out := make([]value.Value, len(list[0].Elems))
	for i, e := range list[0].Elems {
		out[i] = c.Element(e.Cell, list[0].Origin)
	}
	return out, true
}

// ElemsOf returns the elements of a list that may be unknown.
func (c *Calc) ElemsOf(list *value.Atom) []value.Elem {
	if list.Kind != value.Unknown {
		return list.Elems
	}
	t := ir.Invalid
	if list.Type.Elem != nil {
		t = list.Type.Elem
	}
	return []value.Elem{{Cell: c.Heap.NewCell(t, value.Of(c.Heap.Item(list, "[]", t))), When: c.Inhabited(list), Many: true}}
}

// Inhabited returns the guard that an unknown list has any elements.
func (c *Calc) Inhabited(list *value.Atom) value.Guard {
	strength := value.NoDefault
	if list.Opaque.Optional {
		strength = value.Implied
	}
	return value.Guard{{Choice: c.Heap.Ask(list, "has elements", false, strength), Option: 1}}
}

// Append joins lists into one. If repeatedly, what is added to the first is added any number of times.
func (c *Calc) Append(lists []value.Value, t *ir.Type, at value.Origin, repeatedly bool) value.Value {
	return c.Combine(lists, func(parts value.Value) value.Value {
		out := &value.Atom{Kind: value.List, Type: t, Origin: at}
		for i, part := range parts {
			out.Growing = out.Growing || part.Growing
			for _, e := range c.ElemsOf(part.Atom) {
				e.Many = e.Many || i > 0 && repeatedly
				out.Elems = append(out.Elems, e)
			}
		}
		if out.Elems = c.condense(out.Elems, len(parts[0].Elems)); len(out.Elems) > value.MaxElems {
			out.Elems = append(out.Elems[:value.MaxElems-1], c.ElemsOf(c.CutShort(t, at))...)
		}
		return value.Of(out)
	})
}

// CutShort returns a value that is unknown because a bound was reached.
func (c *Calc) CutShort(t *ir.Type, at value.Origin) *value.Atom {
	a := c.Heap.Unknown(t, at)
	a.Opaque.Questions = []value.Question{{About: value.Bound}}
	return a
}

// condense drops the added elements, those from the given index on, that a long list
// already has the like of. A queue that many calls append to then stays short.
func (c *Calc) condense(elems []value.Elem, added int) []value.Elem {
	const short = 12
	if added < short || len(elems) == added || Exact(elems) {
		return elems
	}
	c.Heap.Work += len(elems)
	seen := map[uint64]int{}
	kept := elems[:0]
	for i, e := range elems {
		key := Shape(e.Cell.Value())
		if like, ok := seen[key]; ok && i >= added {
			kept[like].Many = true
			continue
		}
		seen[key], kept = len(kept), append(kept, e)
	}
	return kept
}

// Length is len.
func (c *Calc) Length(v value.Value, t *ir.Type, at value.Origin) value.Value {
	return v.Map(func(a value.Alt) *value.Atom {
		if a.Kind == value.Const || a.Kind == value.Nil || Counted(a.Atom) {
			return &value.Atom{Kind: value.Const, Type: t, Origin: at, Int: int64(len(a.Text) + len(a.Elems)), Parts: value.Value{a}}
		}
		n := c.Heap.Unknown(t, at)
		n.Opaque.Length, n.Opaque.Open, n.Opaque.Questions = a.Atom, value.Of(a.Atom).Open(), value.Of(a.Atom).Questions()
		return n
	})
}

// Some returns a list with any of the elements of another, each any number of times.
func Some(list *value.Atom, t *ir.Type) *value.Atom {
	part := list.Retyped(t)
	part.Elems = slices.Clone(list.Elems)
	for i := range part.Elems {
		part.Elems[i].Many = true
	}
	return part
}

// Between returns part of a list whose length is known. A negative end stands for that length.
func Between(list *value.Atom, start, end int64, t *ir.Type) *value.Atom {
	length := int64(len(list.Elems))
	if end < 0 {
		end = length
	}
	if start < 0 || start > end || end > length {
		return Some(list, t)
	}
	part := list.Retyped(t)
	part.Elems = list.Elems[start:end:end]
	return part
}

// Growing returns v with the lengths of its lists unknown.
func Growing(v value.Value) value.Value {
	return v.Map(func(a value.Alt) *value.Atom {
		if a.Kind != value.List || a.Growing {
			return a.Atom
		}
		grown := *a.Atom
		grown.Growing = true
		return &grown
	})
}
