// Package library tries kafka-go's balancers.
package library

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func lend(ctx context.Context, topic string, line safe.Line, balancer kafka.Balancer) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: topic, Balancer: balancer, RequiredAcks: kafka.RequireAll, MaxAttempts: 1}
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Lend(ctx context.Context, line safe.Line) error {
	return errors.Join(
		lend(ctx, "stacks.loans", line, &kafka.RoundRobin{ChunkSize: 10}), // want "roundrobin"
		lend(ctx, "stacks.holds", line, new(kafka.LeastBytes)),            // want "roundrobin"
		lend(ctx, "stacks.fines", line, &kafka.Hash{}),
		lend(ctx, "stacks.renewals", line, &kafka.ReferenceHash{}),
		lend(ctx, "stacks.returns", line, &kafka.CRC32Balancer{Consistent: true}),
		lend(ctx, "stacks.shelves", line, &kafka.Murmur2Balancer{}),
	)
}
