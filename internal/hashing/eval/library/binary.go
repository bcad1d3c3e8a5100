package library

import (
	"reflect"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// binaryNatives works on the machine's own bytes, since hash loops call it for every word.
func binaryNatives() natives {
	table := natives{}
	for variable, typeName := range map[string]string{"LittleEndian": "littleEndian", "BigEndian": "bigEndian"} {
		table[variable] = eval.Returns(eval.Value{Type: &ir.Type{Kind: reflect.Struct, Pkg: "encoding/binary", Name: typeName}})
		for _, size := range []int{2, 4, 8} {
			w, name := word{size, variable == "BigEndian"}, "Uint"+strconv.Itoa(8*size)
			table[typeName+"."+name] = known(w.get)
			table[typeName+".Put"+name] = func(m *eval.Machine, args []eval.Value) eval.Value {
				if args[1].Known() {
					m.Copy(eval.Slice(w.first(m, args[1])), w.encode(args[2]))
				}
				return eval.Value{}
			}
			table[typeName+".Append"+name] = func(m *eval.Machine, args []eval.Value) eval.Value {
				return m.Append(args[1], w.encode(args[2]))
			}
		}
	}
	return table
}

// word is a way to lay an integer out in bytes.
type word struct {
	size      int
	bigEndian bool
}

func (w word) shift(i int) int {
	if w.bigEndian {
		return 8 * (w.size - 1 - i)
	}
	return 8 * i
}

func (w word) first(m *eval.Machine, list eval.Value) []eval.Value {
	if len(list.Elems()) < w.size {
		m.OutOfBounds()
	}
	return list.Elems()[:w.size]
}

func (w word) get(m *eval.Machine, args []eval.Value) eval.Value {
	elems, bits := w.first(m, args[1]), int64(0)
	for i, b := range elems {
		bits |= b.Int() << w.shift(i)
	}
	return eval.Derive(eval.Int(bits).With(args[1].Marks), elems...)
}

func (w word) encode(v eval.Value) eval.Value {
	elems := make([]eval.Value, w.size)
	for i := range elems {
		elems[i] = eval.Derive(eval.Int(v.Int()>>w.shift(i)&0xff), v)
	}
	return eval.Slice(elems)
}
