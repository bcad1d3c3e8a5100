// Package cycles has recursive functions and data, which the analysis must get out of.
package cycles

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type node struct {
	next   *node
	writer *kafka.Writer
}

func (n *node) pass(ctx context.Context, hops int, msg kafka.Message) error {
	if hops == 0 {
		return n.writer.WriteMessages(ctx, msg)
	}
	return n.next.bounce(ctx, hops, msg)
}

func (n *node) bounce(ctx context.Context, hops int, msg kafka.Message) error {
	return n.pass(ctx, hops-1, msg)
}

func Ring(ctx context.Context, hops int, line safe.Line) error {
	ring := &node{writer: goodwriter.New("")}
	ring.next = ring
	topic := "ring"
	for range hops {
		topic += ".hop"
	}
	return errors.Join(
		ring.pass(ctx, hops, kafka.Message{Topic: topic, Value: line.Body}),
		ring.pass(ctx, hops, kafka.Message{Topic: "ring.trades", Value: line.Body}), // want "nokey: ring.trades"
		ring.pass(ctx, hops, kafka.Message{Topic: "ring.ledger", Key: []byte(line.ID), Value: line.Body}),
	)
}
