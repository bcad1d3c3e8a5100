// Package ranch varies kafka-go's attempts; this client has no idempotence.
package ranch

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

var addr = kafka.TCP(safe.Brokers()...)

func write(ctx context.Context, w *kafka.Writer, line safe.Line) error {
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Explicit(ctx context.Context, line safe.Line) error {
	return write(ctx, kafka.NewWriter(kafka.WriterConfig{
		Brokers:     safe.Brokers(),
		Topic:       "ranch.calves",
		Balancer:    &kafka.Hash{},
		MaxAttempts: 3, // want "idempotence"
	}), line)
}

// The default attempts are reported only in strict mode.
func DefaultOrdered(ctx context.Context, line safe.Line) error {
	return write(ctx, &kafka.Writer{Addr: addr, Topic: "ranch.trades", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireOne}, line)
}

func DefaultFromConfig(ctx context.Context, line safe.Line) error {
	w := kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "ranch.invoices", Balancer: &kafka.Hash{}})
	return write(ctx, w, line)
}

func OneAttempt(ctx context.Context, line safe.Line) error {
	return write(ctx, &kafka.Writer{Addr: addr, Topic: "ranch.payments", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1}, line)
}
