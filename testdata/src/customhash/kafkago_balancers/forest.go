// Package forest has kafka-go balancers of its own.
package forest

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"sync/atomic"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
	"example.com/fixtures/src/safe/murmur"
)

type digested struct{}

func (digested) Balance(m kafka.Message, partitions ...int) int { // want "customhash"
	sum := sha256.Sum256(m.Key)
	return partitions[binary.BigEndian.Uint32(sum[:])%uint32(len(partitions))]
}

// salted hashes differently in every process.
type salted struct{ seed uint32 }

func (s salted) Balance(m kafka.Message, partitions ...int) int { // want "customhash"
	return partitions[int(murmur.Seeded(m.Key, s.seed)&0x7fffffff)%len(partitions)]
}

type seeded struct{ seed uint32 }

func (s seeded) Balance(m kafka.Message, partitions ...int) int {
	return partitions[int(murmur.Seeded(m.Key, s.seed)&0x7fffffff)%len(partitions)]
}

// counted only delegates, and so counts as the built-in.
type counted struct {
	calls atomic.Int64
	inner kafka.Hash
}

func (c *counted) Balance(m kafka.Message, partitions ...int) int {
	c.calls.Add(1)
	return c.inner.Balance(m, partitions...)
}

// first never reads the key.
func first(_ kafka.Message, partitions ...int) int { return partitions[0] }

func fell(ctx context.Context, topic string, balancer kafka.Balancer, line safe.Line) error {
	w := goodwriter.New(topic)
	defer w.Close()
	w.Balancer = balancer
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Fell(ctx context.Context, line safe.Line) error {
	return errors.Join(
		fell(ctx, "forest.oaks", digested{}, line),
		fell(ctx, "forest.elms", salted{seed: rand.Uint32()}, line),
		fell(ctx, "forest.firs", &kafka.Hash{Hasher: murmur.New32()}, line), // want "customhash"
		fell(ctx, "forest.yews", &kafka.ReferenceHash{Hasher: murmur.New32()}, line),
		fell(ctx, "forest.pines", seeded{seed: murmur.KafkaSeed}, line),
		fell(ctx, "forest.limes", &counted{}, line),
		fell(ctx, "forest.birches", kafka.BalancerFunc(first), line),
	)
}
