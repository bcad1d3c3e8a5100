// Package picnic leaves RequiredAcks unset, which means none on a literal and all in a WriterConfig.
package picnic

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

var addr = kafka.TCP(safe.Brokers()...)

func write(ctx context.Context, w *kafka.Writer, body []byte) error {
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Value: body})
}

func Literal(ctx context.Context, body []byte) error {
	w := &kafka.Writer{ // want "acks"
		Addr:  addr,
		Topic: "picnic.baskets",
	}
	return write(ctx, w, body)
}

func Lossy(ctx context.Context, body []byte) error {
	return write(ctx, &kafka.Writer{Addr: addr, Topic: "picnic.logs"}, body) // want "acks"
}

func FromConfig(ctx context.Context, body []byte) error {
	return write(ctx, kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "picnic.rugs", RequiredAcks: 0}), body)
}

func Assigned(ctx context.Context, body []byte) error {
	w := new(kafka.Writer)
	w.Addr, w.Topic, w.RequiredAcks = addr, "picnic.flasks", kafka.RequireAll
	return write(ctx, w, body)
}

func Unknown(ctx context.Context, acks int, body []byte) error {
	return write(ctx, &kafka.Writer{Addr: addr, Topic: "picnic.ants", RequiredAcks: kafka.RequiredAcks(acks)}, body)
}
