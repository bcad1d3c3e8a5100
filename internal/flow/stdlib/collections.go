package stdlib

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// collect handles the functions that copy, rearrange or go through a list or a map.
func (l *Library) collect(c Call) value.Value {
	args, t := c.Args, c.result()
	switch {
	case c.Traits.Has(known.Maps | known.Visits):
		return l.visit(c)
	case c.Traits.Has(known.Selects):
		return args[0].Map(func(list value.Alt) *value.Atom { return calc.Some(list.Atom, t) })
	case c.Traits.Has(known.Sorts):
		l.shuffle(args[0], c.At)
		return l.Unknown(t, c.At)
	}
	switch c.Func.String() {
	case "slices.Clone":
		return l.Heap.CloneLists(args[0])
	case "slices.Values", "slices.All", "slices.Collect", "slices.Clip", "slices.Grow", "bytes.Clone":
		return args[0]
	case "slices.Backward":
		return args[0].Map(func(list value.Alt) *value.Atom {
			reversed := list.Retyped(list.Type)
			reversed.Elems, reversed.Growing = slices.Clone(list.Elems), list.Kind == value.List && len(list.Elems) > 1 // the indexes are not those of a range
			slices.Reverse(reversed.Elems)
			return reversed
		})
	case "slices.Concat":
		if lists, ok := l.Spread(args[0]); ok && len(lists) > 0 && !t.IsBytes() {
			return l.Append(lists, t, c.At, false)
		}
	case "slices.Chunk": // each chunk stands for the whole
		return l.manyOf(args[0], t, c.At)
	case "maps.Clone":
		return args[0].Map(func(a value.Alt) *value.Atom {
			if a.Kind != value.Map {
				return a.Atom
			}
			return l.Heap.Clone(a.Object).Atom()
		})
	case "maps.Copy":
		l.host.Entries(args[1], c.At, func(key, entry value.Value) { l.host.Put(args[0], key, entry, value.Origin{}) })
		return l.Unknown(t, c.At)
	}
	return nil
}

// manyOf returns a list of any length, each element of which is v.
func (l *Library) manyOf(v value.Value, t *ir.Type, at value.Origin) value.Value {
	list := &value.Atom{Kind: value.List, Type: t, Origin: at}
	if len(v) > 0 {
		list.Elems = []value.Elem{{Cell: l.Heap.NewCell(v[0].Type, v), Many: true}}
	}
	return value.Of(list)
}

// visit calls a function with each element of a list and its index, and returns a list of the results.
func (l *Library) visit(c Call) value.Value {
	var mapped value.Value
	signature := c.Args[1][0].Type
	for _, list := range c.Args[0] {
		for _, e := range l.ElemsOf(list.Atom) {
			args := []value.Value{l.Heap.Copy(l.Element(e.Cell, c.At)), value.Of(l.Fresh(l.Heap.Unknown(value.IntType, c.At), calc.Counter))}
			if results := l.host.Call(c.Args[1], args, c.At, &ir.Type{Results: signature.Results}); len(signature.Results) > 0 && len(results) > 0 {
				mapped = l.Heap.Join(mapped, results[0])
			}
		}
	}
	return l.manyOf(mapped, c.result(), c.At)
}

// shuffle lets each place in a list hold any of its elements.
func (l *Library) shuffle(lists value.Value, at value.Origin) {
	for _, list := range lists {
		var all []value.Value
		for _, e := range list.Elems {
			all = append(all, l.Element(e.Cell, at))
		}
		for _, e := range list.Elems {
			l.host.Store(e.Cell, l.Heap.Join(value.Either(l.Heap.NewChoice(len(all)), all...)))
		}
	}
}
