package calc

import (
	"hash/maphash"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// seed only spreads the keys of the machine's tables: no result depends on it.
var seed = maphash.MakeSeed()

// Hash returns a key for the flow's tables.
func Hash[T comparable](v T) uint64 { return maphash.Comparable(seed, v) }

// Mix combines two such keys.
func Mix(a, b uint64) uint64 { return Hash([2]uint64{a, b}) }

// Signature adds to a hash what tells v from values that would have another effect.
// Run-time values that are made at one place count as alike.
func Signature(h uint64, v value.Value, depth int) uint64 {
	type identity struct {
		kind    value.Kind
		node    *ir.Node
		text    string
		number  int64
		cell    *value.Cell
		channel *value.Channel
		handle  any
	}
	for _, a := range v {
		id := identity{kind: a.Kind, node: a.Origin.Node, text: a.Text, number: a.Int, cell: a.Cell, channel: a.Channel}
		switch a.Kind {
		case value.Unknown:
			id.text = a.Opaque.Path + a.Opaque.Name + a.Opaque.Pattern
			id.handle = a.Opaque.Handle
		case value.Map:
			id.cell = a.Object.Rest
		case value.Func:
			h = Signature(h, a.Closure.Recv, 0)
			for _, cell := range a.Closure.Free {
				h = Mix(h, Hash(cell))
			}
		}
		h = Mix(h, Hash(id))
		if depth == 0 {
			continue
		}
		for _, e := range a.Elems[:min(len(a.Elems), value.MaxAlts)] {
			h = Signature(h, e.Cell.Value(), depth-1)
		}
		if a.Kind == value.Struct {
			for _, e := range a.Object.Entries {
				h = Signature(h, e.Cell.Value(), depth-1)
			}
		}
	}
	return h
}

// Shape is like Signature, but takes objects that are made alike at one place for the same.
func Shape(v value.Value) (h uint64) {
	const maxAtoms, maxDepth = 64, 3 // what lies beyond is taken to be alike
	budget := maxAtoms
	value.Reach(v, func(a *value.Atom, _ string, depth int) bool {
		h = Mix(h, Hash(a.Origin.Node))
		if a.Kind != value.Pointer && a.Kind != value.Map && a.Kind != value.Func {
			h = Signature(h, value.Of(a), 0)
		}
		budget--
		return depth < maxDepth && budget > 0
	})
	return h
}
