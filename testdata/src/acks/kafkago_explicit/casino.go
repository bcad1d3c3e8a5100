// Package casino turns acknowledgements off on purpose.
package casino

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func Ordered(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{
		Addr:         kafka.TCP(safe.Brokers()...),
		Topic:        "casino.wallets",
		Balancer:     &kafka.Hash{},
		RequiredAcks: kafka.RequireNone, // want "acks: casino.wallets"
	}
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Unordered(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "casino.spins", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireNone}
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
