package sarama

import (
	"reflect"
	"sync"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/library"
	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
)

// Dialect describes Producer.Partitioner, under both of Sarama's import paths.
func Dialect() *probe.Dialect { return partitionerDialect() }

var partitionerDialect = sync.OnceValue(func() *probe.Dialect {
	const path = "github.com/IBM/sarama"
	stringEncoder := &ir.Type{Kind: reflect.String, Pkg: path, Name: "StringEncoder"}
	byteEncoder := &ir.Type{Kind: reflect.Slice, Pkg: path, Name: "ByteEncoder", Elem: &ir.Type{Kind: reflect.Uint8}}
	return &probe.Dialect{
		Package: path, FormerPackage: "github.com/Shopify/sarama", Natives: partitionerNatives(), Sharers: "topics",
		KeyForms: []func(*eval.Machine, eval.Value) eval.Value{
			func(m *eval.Machine, key eval.Value) eval.Value { return m.Text(key).As(stringEncoder) },
			func(_ *eval.Machine, key eval.Value) eval.Value { return key.As(byteEncoder) },
		},
		Message:  func(fields eval.Value) eval.Value { return eval.Pointer(&fields) },
		ForTopic: func(m *eval.Machine, installed, topic eval.Value) eval.Value { return m.Call(installed, topic) },
		Partition: func(m *eval.Machine, partitioner, message eval.Value, partitions int) (partition, err eval.Value) {
			results := m.CallMethod(partitioner, "Partition", message, eval.Int(int64(partitions)))
			return results.Result(0), results.Result(1)
		},
		Consistent: func(m *eval.Machine, partitioner, message eval.Value) eval.Value {
			if m.HasMethod(partitioner, "MessageRequiresConsistency") {
				return m.CallMethod(partitioner, "MessageRequiresConsistency", message)
			}
			return m.CallMethod(partitioner, "RequiresConsistency")
		},
	}
})

func partitionerNatives() map[string]eval.Native {
	encodedLength := func(m *eval.Machine, args []eval.Value) eval.Value {
		text := m.Text(*m.Receiver(args[0]))
		return eval.Derive(eval.Int(int64(len(text.Text()))), text)
	}
	natives := map[string]eval.Native{
		"StringEncoder.Length": encodedLength, "ByteEncoder.Length": encodedLength,
		"StringEncoder.Encode": func(m *eval.Machine, args []eval.Value) eval.Value {
			return eval.Tuple(m.Bytes(*m.Receiver(args[0])), eval.Value{})
		},
		"ByteEncoder.Encode": func(m *eval.Machine, args []eval.Value) eval.Value {
			return eval.Tuple(*m.Receiver(args[0]), eval.Value{})
		},
		"NewManualPartitioner":     eval.Returns(keylessPartitioner("sarama.NewManualPartitioner", model.Manual)),
		"NewRandomPartitioner":     eval.Returns(randomPartitioner()),
		"NewRoundRobinPartitioner": eval.Returns(keylessPartitioner("sarama.NewRoundRobinPartitioner", model.RoundRobin)),
		"NewMurmur2Partitioner": func(*eval.Machine, []eval.Value) eval.Value {
			return hashPartitioner{"sarama.NewMurmur2Partitioner", probe.Murmur2(), probe.Mask, randomPartitioner()}.value()
		},
		"NewHashPartitioner":              hashPartitionerConstructor("sarama.NewHashPartitioner", eval.Func(library.NewFNV1a), probe.Abs),
		"NewReferenceHashPartitioner":     hashPartitionerConstructor("sarama.NewReferenceHashPartitioner", eval.Func(library.NewFNV1a), probe.Mask),
		"NewConsistentCRCHashPartitioner": hashPartitionerConstructor("sarama.NewConsistentCRCHashPartitioner", eval.Func(library.NewCRC32), probe.Unsigned),
		"NewCustomHashPartitioner": func(_ *eval.Machine, args []eval.Value) eval.Value {
			return eval.Func(hashPartitionerConstructor("sarama.NewCustomHashPartitioner", args[0], probe.Abs))
		},
		"NewCustomPartitioner": newCustomPartitioner,
	}
	for _, name := range []string{"WithAbsFirst", "WithHashUnsigned", "WithCustomHashFunction", "WithCustomFallbackPartitioner"} {
		natives[name] = func(_ *eval.Machine, args []eval.Value) eval.Value {
			return eval.Host(partitionerOption{name, args})
		}
	}
	return natives
}

// probedKey returns the Key of a *ProducerMessage.
func probedKey(m *eval.Machine, message eval.Value) eval.Value {
	return m.Need(*m.Field(m.Deref(message), "Key"))
}

func randomPartitioner() eval.Value {
	return keylessPartitioner("sarama.NewRandomPartitioner", model.Random)
}

func keylessPartitioner(name probe.Builtin, scheme model.Scheme) eval.Value {
	return eval.Object(eval.Methods{
		"RequiresConsistency": eval.Returns(eval.Bool(scheme == model.Manual)),
		"Partition": func(m *eval.Machine, args []eval.Value) eval.Value {
			if scheme == model.Manual {
				return eval.Tuple(name.Pick(m, scheme, *m.Field(m.Deref(args[0]), "Partition")), eval.Value{})
			}
			return eval.Tuple(name.Spread(m, scheme, args[1]), eval.Value{})
		},
	})
}

// hashPartitioner is a built-in that hashes every key but a nil Encoder.
type hashPartitioner struct {
	name      probe.Builtin
	hash      eval.Value
	reduction probe.Reduction
	fallback  eval.Value
}

func (p hashPartitioner) value() eval.Value {
	return eval.Object(eval.Methods{
		"RequiresConsistency": eval.Returns(eval.Bool(true)),
		"MessageRequiresConsistency": func(m *eval.Machine, args []eval.Value) eval.Value {
			return eval.Bool(probedKey(m, args[0]).Type != nil)
		},
		"Partition": func(m *eval.Machine, args []eval.Value) eval.Value {
			key := probedKey(m, args[0])
			if key.Type == nil {
				return m.CallMethod(p.fallback, "Partition", args...)
			}
			encoded := m.CallMethod(key, "Encode")
			return eval.Tuple(p.name.Hash(m, p.hash, p.reduction, encoded.Result(0), args[1]), encoded.Result(1))
		},
	})
}

func hashPartitionerConstructor(name probe.Builtin, newHasher eval.Value, reduction probe.Reduction) eval.Native {
	return func(m *eval.Machine, _ []eval.Value) eval.Value {
		return hashPartitioner{name, probe.Hash32(m.Call(newHasher)), reduction, randomPartitioner()}.value()
	}
}

// partitionerOption is a call that made a HashPartitionerOption.
type partitionerOption struct {
	name string
	args []eval.Value
}

func newCustomPartitioner(_ *eval.Machine, args []eval.Value) eval.Value {
	return eval.Func(func(m *eval.Machine, _ []eval.Value) eval.Value {
		p := hashPartitioner{"sarama.NewCustomPartitioner", probe.Hash32(library.NewFNV1a(m, nil)), probe.Abs, randomPartitioner()}
		for _, v := range m.Need(args[0]).Elems() {
			switch option, _ := m.Need(v).Host().(partitionerOption); option.name {
			case "WithAbsFirst": // despite its name it masks, and it beats WithHashUnsigned
				p.reduction = probe.Mask
			case "WithHashUnsigned":
				if p.reduction != probe.Mask {
					p.reduction = probe.Unsigned
				}
			case "WithCustomHashFunction":
				p.hash = probe.Hash32(m.Call(option.args[0]))
			case "WithCustomFallbackPartitioner":
				p.fallback = option.args[0]
			default:
				m.Need(eval.Unknown("an option of NewCustomPartitioner"))
			}
		}
		return p.value()
	})
}
