package kafkago

import (
	"sync"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/library"
	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/model"
)

// Dialect describes a writer's Balancer. One balancer serves every topic, on the goroutines that write.
func Dialect() *probe.Dialect { return balancerDialect() }

var balancerDialect = sync.OnceValue(func() *probe.Dialect {
	return &probe.Dialect{
		Package: "github.com/segmentio/kafka-go", Sharers: "goroutines",
		Natives: map[string]eval.Native{
			"RoundRobin.Balance":      spreadingBalancer("kafka.RoundRobin", model.RoundRobin),
			"LeastBytes.Balance":      spreadingBalancer("kafka.LeastBytes", model.LeastBytes),
			"Hash.Balance":            hasherBalancer("kafka.Hash", probe.Abs, model.RoundRobin),
			"ReferenceHash.Balance":   hasherBalancer("kafka.ReferenceHash", probe.Mask, model.Random),
			"Murmur2Balancer.Balance": murmur2Balance,
			"CRC32Balancer.Balance":   crc32Balance,
			"BalancerFunc.Balance": func(m *eval.Machine, args []eval.Value) eval.Value {
				return m.Call(*m.Receiver(args[0]), args[1:]...)
			},
		},
		Message:  func(fields eval.Value) eval.Value { return fields },
		ForTopic: func(_ *eval.Machine, installed, _ eval.Value) eval.Value { return installed },
		Partition: func(m *eval.Machine, balancer, message eval.Value, partitions int) (partition, err eval.Value) {
			list := m.Allocate(partitions)
			for i := range list {
				list[i] = eval.Int(int64(i))
			}
			return m.CallMethod(balancer, "Balance", message, eval.Slice(list)), eval.Value{}
		},
	}
})

// balanceCall is a call of a built-in balancer.
type balanceCall struct {
	m          *eval.Machine
	name       probe.Builtin
	balancer   *eval.Value
	key, count eval.Value
	partitions []eval.Value
}

func newBalanceCall(m *eval.Machine, name probe.Builtin, args []eval.Value) balanceCall {
	partitions := m.Need(args[2]).Elems()
	return balanceCall{m, name, m.Receiver(args[0]), m.Need(*m.Field(&args[1], "Key")), eval.Int(int64(len(partitions))), partitions}
}

// listed returns the partition at the index.
func (c balanceCall) listed(index eval.Value) eval.Value {
	if !index.Known() {
		return index
	}
	return c.partitions[index.Int()].With(index.Marks)
}

func (c balanceCall) spread(scheme model.Scheme) eval.Value {
	return c.listed(c.name.Spread(c.m, scheme, c.count))
}

// hashUnless hashes the key, or picks at random if it is missing and Consistent is off.
func (c balanceCall) hashUnless(missing bool, hash eval.Value, reduction probe.Reduction) eval.Value {
	if missing && !c.m.Truth(*c.m.Field(c.balancer, "Consistent")) {
		return c.spread(model.Random)
	}
	return c.listed(c.name.Hash(c.m, hash, reduction, c.key, c.count))
}

func spreadingBalancer(name probe.Builtin, scheme model.Scheme) eval.Native {
	return func(m *eval.Machine, args []eval.Value) eval.Value {
		return newBalanceCall(m, name, args).spread(scheme)
	}
}

func murmur2Balance(m *eval.Machine, args []eval.Value) eval.Value {
	c := newBalanceCall(m, "kafka.Murmur2Balancer", args)
	return c.hashUnless(c.key.IsNil(), probe.Murmur2(), probe.Mask)
}

func crc32Balance(m *eval.Machine, args []eval.Value) eval.Value {
	c := newBalanceCall(m, "kafka.CRC32Balancer", args)
	return c.hashUnless(len(c.key.Elems()) == 0, probe.Hash32(library.NewCRC32(m, nil)), probe.Unsigned)
}

// hasherBalancer is Hash or ReferenceHash. They return an index into the partitions, not the element there.
func hasherBalancer(name probe.Builtin, reduction probe.Reduction, keyless model.Scheme) eval.Native {
	return func(m *eval.Machine, args []eval.Value) eval.Value {
		c := newBalanceCall(m, name, args)
		if c.key.IsNil() {
			return c.spread(keyless)
		}
		hasher := *m.Field(c.balancer, "Hasher")
		if hasher.Known() && hasher.Type == nil {
			hasher = library.NewFNV1a(m, nil)
		}
		m.Lock(c.balancer)
		defer m.Unlock(c.balancer)
		return name.Hash(m, probe.Hash32(hasher), reduction, c.key, c.count)
	}
}
