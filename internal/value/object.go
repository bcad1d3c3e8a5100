package value

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Object is a struct or a map. It has cells only for the fields or keys in use.
type Object struct {
	Type    *ir.Type
	Origin  Origin
	Born    int
	Entries []Entry
	// Rest stands for all other entries. Where it holds Nil they are zero or
	// absent, and where it holds an unknown value they are parts of that.
	Rest *Cell
	// Handle is the state that a client keeps for the object and its copies.
	Handle any
	// Original is the object that it is a copy of, at one remove or more, if any.
	Original *Object
	// Lost means that it holds the fields of an unknown struct or map, whose making was not seen.
	Lost bool
	// Exposed means that the program's own code can reach it from places that are not followed.
	Exposed bool
	// Escaped means that a library has been given it.
	Escaped bool
	// Borrowers lead to the functions that were given a pointer to it and are not followed.
	Borrowers []Question
}

// Entry is a field of a struct or a key of a map.
type Entry struct {
	Name string
	Key  *Atom // of a map
	Cell *Cell
}

// Absent is what a map holds for a key that it does not have.
var Absent = &Atom{Kind: Nil, Implicit: true, Type: ir.Invalid}

var nothingElse = Of(Absent)

// NewObject returns a zero struct or an empty map.
func (h *Heap) NewObject(t *ir.Type, at Origin) *Object {
	rest := h.NewCell(t, nothingElse)
	return &Object{Type: t, Origin: at, Born: rest.Born, Rest: rest}
}

// Atom returns the struct or map that o is.
func (o *Object) Atom() *Atom {
	kind := Struct
	if o.Type.Kind == reflect.Map {
		kind = Map
	}
	return &Atom{Kind: kind, Type: o.Type, Origin: o.Origin, Object: o}
}

// Lookup returns the cell of an entry, or nil if it has none yet.
func (o *Object) Lookup(name string) *Cell {
	for _, e := range o.Entries {
		if e.Name == name {
			return e.Cell
		}
	}
	return nil
}

// Add gives o an entry that has held v since o was made.
func (o *Object) Add(name string, t *ir.Type, v Value) *Cell {
	c := &Cell{Owner: o, Type: t, Born: o.Born, value: v}
	o.Entries = append(o.Entries, Entry{Name: name, Cell: c})
	return c
}

// Zero returns the zero value of t, as made at the given place at the time born.
func (h *Heap) Zero(t *ir.Type, at Origin, born int) *Atom {
	a := &Atom{Kind: Nil, Implicit: true, Type: t, Origin: at}
	switch kind := t.Kind; {
	case kind == reflect.Struct:
		a.Kind, a.Object = Struct, h.NewObject(t, at)
		a.Object.Born, a.Object.Rest.Born = born, born
	case kind == reflect.Slice && !t.IsBytes():
		a.Kind = List
	case kind == reflect.Bool || kind == reflect.String || t.IsInteger():
		a.Kind = Const
	case kind == reflect.Invalid: // of a type parameter
		a = h.Unknown(t, at)
		a.Opaque.Operands = []Value{} // so it holds no input
	case kind == reflect.Array || reflect.Float32 <= kind && kind <= reflect.Complex128:
		return h.Unknown(t, at)
	}
	return a
}

// Part returns a named part of an unknown value: the same one each time.
func (h *Heap) Part(whole *Atom, name string, t *ir.Type) *Atom {
	o := whole.Opaque
	part := o.children[name]
	if part == nil {
		injected := o.Injected && whole.Type.Kind == reflect.Struct // frameworks fill in a struct of parameters, not what it points to
		part = &Opaque{ID: o.ID + name + "\x00", Path: o.Path, Open: o.Open, Injected: injected, Awaits: o.Awaits, Questions: o.Questions, Stale: o.Stale, FromLibrary: o.FromLibrary, WasNil: o.WasNil, Whole: whole}
		if o.children == nil {
			o.children = map[string]*Opaque{}
		}
		o.children[name] = part
	}
	return &Atom{Kind: Unknown, Type: t, Origin: whole.Origin, Opaque: part}
}

// Item is Part, for what stands for all the elements of a collection.
func (h *Heap) Item(whole *Atom, name string, t *ir.Type) *Atom {
	item := h.Part(whole, name, t)
	item.Opaque.Item = true
	return item
}

// Pointee returns the cell that a pointer, known or not, refers to, or nil.
func (h *Heap) Pointee(pointer *Atom) *Cell {
	if pointer.Kind != Unknown {
		return pointer.Cell
	}
	if pointer.Opaque.Pointee == nil {
		t := pointer.Type.Deref()
		pointer.Opaque.Pointee = &Cell{Type: t, value: Of(h.Part(pointer, "*", t))}
	}
	return pointer.Opaque.Pointee
}

// ObjectOf returns the struct or map that a is, known or not, or nil.
func (h *Heap) ObjectOf(a *Atom) *Object {
	if a.Kind != Unknown {
		return a.Object
	}
	if a.Opaque.Fields == nil {
		a.Opaque.Fields = &Object{Type: a.Type, Origin: a.Origin, Lost: true, Rest: &Cell{Type: a.Type, value: Of(a)}}
	}
	return a.Opaque.Fields
}

// Missing returns what an entry without a cell holds, given how to make a zero entry and an unknown one.
func (o *Object) Missing(zero func() *Atom, unknown func(whole *Atom) Value) Value {
	var out Value
	for _, rest := range o.Rest.value {
		if rest.Kind == Unknown {
			out = append(out, unknown(rest.Atom).Under(rest.When)...)
		} else {
			out = append(out, Alt{Atom: zero(), When: rest.When})
		}
	}
	return out
}

// Copy returns v as assignment leaves it: structs and arrays are copied, and all else is shared.
func (h *Heap) Copy(v Value) Value { return h.copy(v, maxCopyDepth) }

// maxCopyDepth bounds the nesting of structs that is copied. Deeper ones are shared.
const maxCopyDepth = 6

func (h *Heap) copy(v Value, depth int) Value {
	if depth == 0 || !v.Any(isRecord) && !v.Any(isArray) {
		return v
	}
	return v.Map(func(a Alt) *Atom {
		if isArray(a.Atom) {
			out := *a.Atom
			out.Elems = slices.Clone(a.Elems)
			for i, e := range out.Elems {
				h.Work++
				out.Elems[i].Cell = h.NewCell(e.Cell.Type, h.copy(e.Cell.value, depth-1))
			}
			return &out
		}
		if !isRecord(a.Atom) {
			return a.Atom
		}
		out := *a.Atom
		out.Kind, out.Opaque, out.Object = Struct, nil, h.clone(h.ObjectOf(a.Atom), depth)
		return &out
	})
}

// CloneLists returns v with elements of its own in each list, as slices.Clone does.
// They keep their age, which tells what loop has gathered them.
func (h *Heap) CloneLists(v Value) Value {
	return v.Map(func(a Alt) *Atom {
		if len(a.Elems) == 0 {
			return a.Atom
		}
		out := *a.Atom
		out.Elems = slices.Clone(a.Elems)
		for i, e := range a.Elems {
			h.Work++
			cell := *e.Cell
			cell.value, out.Elems[i].Cell = h.Copy(cell.value), &cell
		}
		return &out
	})
}

func isArray(a *Atom) bool { return a.Kind == List && a.Type.Kind == reflect.Array }

// isRecord reports whether a is a struct that has fields of its own to copy.
func isRecord(a *Atom) bool {
	return a.Kind == Struct || a.Kind == Unknown && a.Type.Kind == reflect.Struct && a.Opaque.Fields != nil
}

// Clone returns a new object with the entries of o.
func (h *Heap) Clone(o *Object) *Object { return h.clone(o, maxCopyDepth) }

func (h *Heap) clone(o *Object, depth int) *Object {
	out := *o
	h.Work += len(o.Entries)
	out.Original = cmp.Or(o.Original, o)
	out.Rest = h.NewCell(o.Type, o.Rest.value)
	out.Born, out.Entries, out.Rest.Doubts = out.Rest.Born, slices.Clone(o.Entries), o.Rest.Doubts
	for i, e := range out.Entries {
		out.Entries[i].Cell = &Cell{Sym: e.Cell.Sym, Owner: &out, Type: e.Cell.Type, Born: out.Born, Doubts: e.Cell.Doubts, value: h.copy(e.Cell.value, depth-1)}
	}
	return &out
}
