package franz

import (
	"sync"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/model"
)

// Dialect describes the argument of kgo.RecordPartitioner.
func Dialect() *probe.Dialect { return partitionerDialect() }

var partitionerDialect = sync.OnceValue(func() *probe.Dialect {
	return &probe.Dialect{
		Package: "github.com/twmb/franz-go/pkg/kgo", Natives: partitionerNatives(), Sharers: "topics",
		Message: func(fields eval.Value) eval.Value { return eval.Pointer(&fields) },
		ForTopic: func(m *eval.Machine, installed, topic eval.Value) eval.Value {
			return m.CallMethod(installed, "ForTopic", topic)
		},
		Partition: func(m *eval.Machine, partitioner, record eval.Value, partitions int) (partition, err eval.Value) {
			n := eval.Int(int64(partitions))
			if m.HasMethod(partitioner, "PartitionByBackup") {
				return m.CallMethod(partitioner, "PartitionByBackup", record, n, idleBackups(int64(partitions))), eval.Value{}
			}
			return m.CallMethod(partitioner, "Partition", record, n), eval.Value{}
		},
		Consistent: func(m *eval.Machine, partitioner, record eval.Value) eval.Value {
			return m.CallMethod(partitioner, "RequiresConsistency", record)
		},
	}
})

// idleBackups returns a TopicBackupIter over partitions that have nothing buffered.
func idleBackups(remaining int64) eval.Value {
	return eval.Object(eval.Methods{
		"Rem": func(*eval.Machine, []eval.Value) eval.Value { return eval.Int(remaining) },
		"Next": func(m *eval.Machine, _ []eval.Value) eval.Value {
			if remaining--; remaining < 0 {
				m.Panic("Next is called too often")
			}
			return eval.Tuple(eval.Int(remaining), eval.Int(0))
		},
	})
}

func partitionerNatives() map[string]eval.Native {
	spreading := func(name probe.Builtin, scheme model.Scheme, method string) eval.Native {
		return eval.Returns(builtinPartitioner(method, eval.Returns(eval.Bool(false)), func(m *eval.Machine, args []eval.Value) eval.Value {
			return name.Spread(m, scheme, args[1])
		}))
	}
	hasher := func(name probe.Builtin, reduction probe.Reduction) eval.Native {
		return func(_ *eval.Machine, args []eval.Value) eval.Value {
			return partitionerHasher(name, args[0], reduction)
		}
	}
	always := eval.Returns(eval.Bool(true))
	return map[string]eval.Native{
		"RoundRobinPartitioner":  spreading("kgo.RoundRobinPartitioner", model.RoundRobin, "Partition"),
		"StickyPartitioner":      spreading("kgo.StickyPartitioner", model.Sticky, "Partition"),
		"LeastBackupPartitioner": spreading("kgo.LeastBackupPartitioner", model.LeastBackup, "PartitionByBackup"),
		"ManualPartitioner": eval.Returns(builtinPartitioner("Partition", always, func(m *eval.Machine, args []eval.Value) eval.Value {
			return probe.Builtin("kgo.ManualPartitioner").Pick(m, model.Manual, *m.Field(m.Deref(args[0]), "Partition"))
		})),
		"StickyKeyPartitioner": func(m *eval.Machine, args []eval.Value) eval.Value {
			return keyPartitioner("kgo.StickyKeyPartitioner", "Partition", eval.Bool(true), args[0])
		},
		"UniformBytesPartitioner": func(m *eval.Machine, args []eval.Value) eval.Value {
			return keyPartitioner("kgo.UniformBytesPartitioner", "PartitionByBackup", args[2], args[3])
		},
		"BasicConsistentPartitioner": func(_ *eval.Machine, args []eval.Value) eval.Value {
			return eval.Object(eval.Methods{"ForTopic": func(m *eval.Machine, topic []eval.Value) eval.Value {
				partition := m.Call(args[0], topic...)
				return topicPartitioner("Partition", always, func(m *eval.Machine, args []eval.Value) eval.Value { return m.Call(partition, args...) })
			}})
		},
		"KafkaHasher":        hasher("kgo.KafkaHasher", probe.Mask),
		"SaramaHasher":       hasher("kgo.SaramaHasher", probe.Unsigned),
		"SaramaCompatHasher": hasher("kgo.SaramaCompatHasher", probe.Abs),
	}
}

func partitionerHasher(name probe.Builtin, hash eval.Value, reduction probe.Reduction) eval.Value {
	return eval.Func(func(m *eval.Machine, args []eval.Value) eval.Value {
		return name.Hash(m, hash, reduction, args[0], args[1])
	})
}

// topicPartitioner returns a TopicPartitioner that decides in the named method. If that is not Partition, Partition panics.
func topicPartitioner(method string, consistent, partition eval.Native) eval.Value {
	methods := eval.Methods{
		"RequiresConsistency": consistent,
		"OnNewBatch":          eval.Returns(eval.Value{}),
		"Partition": func(m *eval.Machine, _ []eval.Value) eval.Value {
			m.Panic("the built-in partitioner has PartitionByBackup instead of Partition")
			return eval.Value{}
		},
	}
	methods[method] = partition
	return eval.Object(methods)
}

func builtinPartitioner(method string, consistent, partition eval.Native) eval.Value {
	return eval.Object(eval.Methods{"ForTopic": eval.Returns(topicPartitioner(method, consistent, partition))})
}

// keyPartitioner gives keys that are not nil to the hasher, if usesKeys is true, and is otherwise sticky.
func keyPartitioner(name probe.Builtin, method string, usesKeys, hasher eval.Value) eval.Value {
	if hasher.IsNil() {
		hasher = partitionerHasher(name, probe.Murmur2(), probe.Mask)
	}
	keyOf := func(m *eval.Machine, record eval.Value) (key eval.Value, keyed bool) {
		key = m.Need(*m.Field(m.Deref(record), "Key"))
		return key, m.Truth(usesKeys) && !key.IsNil()
	}
	consistent := func(m *eval.Machine, args []eval.Value) eval.Value {
		_, keyed := keyOf(m, args[0])
		return eval.Bool(keyed)
	}
	return builtinPartitioner(method, consistent, func(m *eval.Machine, args []eval.Value) eval.Value {
		if key, keyed := keyOf(m, args[0]); keyed {
			return m.Call(hasher, key, args[1])
		}
		return name.Spread(m, model.Sticky, args[1])
	})
}
