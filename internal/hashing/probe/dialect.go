package probe

import (
	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/library"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
)

// Dialect is how one client calls a partitioner, and what its built-in ones do.
type Dialect struct {
	// Package is the client's import path, and Natives gives the meaning of its "F" and "T.M".
	Package string
	Natives map[string]eval.Native
	// FormerPackage is another path of the same client, if it has one.
	FormerPackage string

	// KeyForms lists the ways in which a message can hold a key, given as a slice of bytes.
	// It is empty if that slice is the only way.
	KeyForms []func(m *eval.Machine, key eval.Value) eval.Value
	// Message returns what a partitioner is given for a struct with the fields Key, Value, Topic and Partition.
	Message func(fields eval.Value) eval.Value

	// ForTopic returns the partitioner that the client uses for a topic, given what the user installed.
	ForTopic func(m *eval.Machine, installed, topic eval.Value) eval.Value
	// Partition calls the partitioner. The second result is its error, or the zero Value.
	Partition func(m *eval.Machine, partitioner, message eval.Value, partitions int) (partition, err eval.Value)
	// Consistent asks whether the message must keep its partition while that
	// has no leader. It is nil for a client that never asks.
	Consistent func(m *eval.Machine, partitioner, message eval.Value) eval.Value
	// Sharers names those who may call a partitioner at the same time: "topics" or "goroutines".
	Sharers string
}

func (d *Dialect) native(name ir.Ref) eval.Native {
	if name.Pkg == d.Package {
		return d.Natives[name.Name]
	}
	return library.Native(name)
}

func (d *Dialect) encode(m *eval.Machine, form int, text eval.Value) eval.Value {
	if len(d.KeyForms) == 0 {
		return m.Bytes(text)
	}
	return d.KeyForms[form](m, m.Bytes(text))
}

// Reduction is how a built-in partitioner turns a hash into a partition.
type Reduction uint8

// The reductions, as in package hashing.
const (
	Mask Reduction = iota
	Abs
	Unsigned
)

func (r Reduction) apply(hash uint32, partitions int) int {
	return remainders()[r].apply(hash, partitions)
}

// Builtin is the name of a built-in partitioner as the user writes it. Its methods are
// the parts of which a dialect builds that partitioner; they let a probe see that it decided.
type Builtin string

// choice is a built-in partitioner's decision.
type choice struct {
	by        Builtin
	scheme    model.Scheme // empty if the hash and the reduction make no known scheme, or user code hashed
	partition int
	hash      uint32 // if it hashed
}

// Spread picks any of the partitions, as a scheme that ignores the key does.
func (b Builtin) Spread(m *eval.Machine, scheme model.Scheme, partitions eval.Value) eval.Value {
	if m.Need(partitions).Int() <= 0 {
		m.Panic("there is no partition to pick")
	}
	return b.Pick(m, scheme, eval.Int(int64(m.Uint64()%uint64(partitions.Int()))))
}

// Pick returns a partition that the scheme has chosen.
func (b Builtin) Pick(m *eval.Machine, scheme model.Scheme, partition eval.Value) eval.Value {
	m.Trace.Note = &choice{by: b, scheme: scheme, partition: int(partition.Int())}
	return partition
}

// Hash gives the key, a slice of bytes, to the hash function and reduces the result.
func (b Builtin) Hash(m *eval.Machine, hash eval.Value, r Reduction, key, partitions eval.Value) eval.Value {
	calls := m.Trace.Calls
	sum := m.Call(hash, key)
	if from := eval.Derive(eval.Value{}, sum, partitions); !from.Known() {
		return from
	}
	n := int32(partitions.Int())
	m.Divisor(eval.Int(int64(n)))
	c := &choice{by: b, hash: uint32(sum.Int())}
	if n < 0 && r != Unsigned {
		n = -n // a remainder has the sign of the dividend alone
	}
	c.partition = r.apply(c.hash, int(n))
	if text := m.Text(key); m.Trace.Calls == calls && text.Known() {
		for _, ref := range references() {
			if ref.reduction == r && ref.hash([]byte(text.Text())) == c.hash {
				c.scheme = ref.scheme
			}
		}
	}
	m.Trace.Note = c
	return eval.Int(int64(c.partition)).With(sum.Marks)
}

// Hash32 returns the hash function that a client makes of a hash.Hash32.
func Hash32(hasher eval.Value) eval.Value {
	return eval.Func(func(m *eval.Machine, args []eval.Value) eval.Value {
		m.CallMethod(hasher, "Reset")
		if err := m.CallMethod(hasher, "Write", args[0]).Result(1); err.Known() && err.Type != nil {
			m.Panic("the hasher returns an error")
		}
		return m.CallMethod(hasher, "Sum32")
	})
}

// Murmur2 returns the hash function that the clients have for Java's scheme.
func Murmur2() eval.Value {
	return eval.Func(func(m *eval.Machine, args []eval.Value) eval.Value {
		key := m.Text(args[0])
		return eval.Derive(eval.Int(int64(murmur2([]byte(key.Text())))), key)
	})
}
