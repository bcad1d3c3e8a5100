package library

import (
	"maps"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// iterator makes the native of a function that returns an iter.Seq or iter.Seq2. Walk gives the values of each step to yield.
func iterator(walk func(m *eval.Machine, args []eval.Value, yield func(...eval.Value) bool)) eval.Native {
	return known(func(_ *eval.Machine, args []eval.Value) eval.Value {
		return eval.Func(func(m *eval.Machine, body []eval.Value) eval.Value {
			walk(m, args, func(values ...eval.Value) bool { return m.Truth(m.Call(body[0], values...)) })
			return eval.Value{}
		})
	})
}

// ranging makes the iterator of a collection, which yields what pick takes of each key and value.
func ranging(pick func(key, v eval.Value) []eval.Value) eval.Native {
	return iterator(func(m *eval.Machine, args []eval.Value, yield func(...eval.Value) bool) {
		m.Range(args[0], func(key, v eval.Value) bool { return yield(pick(key, v.As(args[0].Type.Elem))...) })
	})
}

func both(key, v eval.Value) []eval.Value    { return []eval.Value{key, v} }
func keyOnly(key, _ eval.Value) []eval.Value { return []eval.Value{key} }
func valueOnly(_, v eval.Value) []eval.Value { return []eval.Value{v} }

func backward(m *eval.Machine, args []eval.Value, yield func(...eval.Value) bool) {
	list, more := args[0], true
	for i := len(list.Elems()) - 1; i >= 0 && more; i-- {
		m.Range(part(list, i, i+1), func(_, v eval.Value) bool {
			more = yield(eval.Int(int64(i)), v)
			return more
		})
	}
}

func chunks(m *eval.Machine, args []eval.Value, yield func(...eval.Value) bool) {
	length, size := len(args[0].Elems()), int(args[1].Int())
	if size < 1 {
		m.Panic("a chunk cannot be empty")
	}
	for start := 0; start < length && yield(part(args[0], start, start+min(size, length-start))); start += min(size, length) {
	}
}

// part is list[start:end:end].
func part(list eval.Value, start, end int) eval.Value {
	return eval.Slice(list.Elems()[start:end:end]).As(list.Type).With(list.Marks)
}

// collect appends what an iter.Seq yields to a list.
func collect(m *eval.Machine, list, seq eval.Value) eval.Value {
	m.Range(seq, func(v, _ eval.Value) bool {
		list = m.Append(list, eval.Slice([]eval.Value{v}))
		return true
	})
	return list
}

// addSliceIterators adds the functions of package slices that make or drain an iterator. The table must have those that sort.
func addSliceIterators(table natives) {
	maps.Copy(table, natives{
		"All": ranging(both), "Values": ranging(valueOnly), "Backward": iterator(backward), "Chunk": iterator(chunks),
		"AppendSeq": known(func(m *eval.Machine, args []eval.Value) eval.Value { return collect(m, args[0], args[1]) }),
		"Collect":   known(func(m *eval.Machine, args []eval.Value) eval.Value { return collect(m, eval.Value{}, args[0]) }),
	})
	for _, variant := range []string{"", "Func", "StableFunc"} {
		table["Sorted"+variant] = known(func(m *eval.Machine, args []eval.Value) eval.Value {
			list := collect(m, eval.Value{}, args[0]).As(untypedList)
			table["Sort"+variant](m, slices.Concat([]eval.Value{list}, args[1:]))
			return list
		})
	}
}

// untypedList is the type of a slice whose elements each have their own already.
var untypedList = &ir.Type{Kind: reflect.Slice, Elem: ir.Invalid}

func mapsNatives() natives {
	insert := func(m *eval.Machine, dictionary, seq eval.Value) eval.Value {
		m.Range(seq, func(key, v eval.Value) bool {
			m.Insert(dictionary, key, v)
			return true
		})
		return dictionary
	}
	return natives{
		"All": ranging(both), "Keys": ranging(keyOnly), "Values": ranging(valueOnly),
		"Insert":  func(m *eval.Machine, args []eval.Value) eval.Value { return insert(m, args[0], args[1]) },
		"Collect": known(func(m *eval.Machine, args []eval.Value) eval.Value { return insert(m, m.Map(), args[0]) }),
	}
}

// addTextIterators adds the iterators of package strings or bytes, from the functions that return the same pieces as a slice.
func addTextIterators(table natives, lines any) {
	for name, split := range (natives{"SplitSeq": table["Split"], "SplitAfterSeq": table["SplitAfter"], "FieldsSeq": table["Fields"], "Lines": adapt(lines)}) {
		table[name] = iterator(func(m *eval.Machine, args []eval.Value, yield func(...eval.Value) bool) {
			m.Range(split(m, args).As(untypedList), func(_, piece eval.Value) bool { return yield(piece) })
		})
	}
}
