// Package tollgate has balancers that agree with Sarama's hash, and differ only for the one hash whose negation is negative.
package tollgate

import (
	"context"
	"hash/fnv"
	"math"
	"slices"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func sum(key []byte) int32 {
	h := fnv.New32a()
	for block := range slices.Chunk(key, 8) {
		h.Write(block)
	}
	return int32(h.Sum32())
}

func abs(n int32) int32 { return max(n, -n) }

func signFirst(m kafka.Message, partitions ...int) int { // want "customhash: returns partition -8, .* negate the remainder"
	return int(abs(sum(m.Key)) % int32(len(partitions)))
}

func signLast(m kafka.Message, partitions ...int) int {
	return int(abs(sum(m.Key) % int32(len(partitions))))
}

func guarded(m kafka.Message, partitions ...int) int {
	if sum(m.Key) == math.MinInt32 {
		return 0
	}
	return signFirst(m, partitions...)
}

func pass(ctx context.Context, balancer kafka.Balancer, line safe.Line) {
	w := goodwriter.New("tollgate.lanes") //kafkalint:hash fnv1a
	w.Balancer = balancer
	safe.Report(w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
}

func Pass(ctx context.Context, line safe.Line) {
	pass(ctx, kafka.BalancerFunc(signFirst), line)
	pass(ctx, kafka.BalancerFunc(signLast), line)
	pass(ctx, kafka.BalancerFunc(guarded), line)
}
