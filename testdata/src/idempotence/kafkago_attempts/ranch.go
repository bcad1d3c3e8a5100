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

func DefaultOrdered(ctx context.Context, line safe.Line) error {
	return write(ctx, &kafka.Writer{Addr: addr, Topic: "ranch.trades", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireOne}, line) // want "idempotence"
}

// NewWriter turns acknowledgements on.
func DefaultFromConfig(ctx context.Context, line safe.Line) error {
	w := kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "ranch.invoices", Balancer: &kafka.Hash{}}) // want "idempotence"
	return write(ctx, w, line)
}

// Without acknowledgements no failure is seen, and so none is retried.
func DefaultWithoutAcks(ctx context.Context, line safe.Line) error {
	return write(ctx, &kafka.Writer{Addr: addr, Topic: "ranch.orders", Balancer: &kafka.Hash{}}, line) // want "acks"
}

// A real key in another send is evidence of order for nokey and roundrobin only.
func DefaultUnordered(ctx context.Context, a, b safe.Line) error {
	w := &kafka.Writer{Addr: addr, Topic: "ranch.fences", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll}
	safe.Report(w.WriteMessages(ctx, kafka.Message{Key: []byte(a.ID), Value: a.Body}))
	return write(ctx, w, b)
}

func OneAttempt(ctx context.Context, line safe.Line) error {
	return write(ctx, &kafka.Writer{Addr: addr, Topic: "ranch.payments", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1}, line)
}
