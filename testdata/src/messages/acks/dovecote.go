// Package dovecote writes with and without acknowledgements.
package dovecote

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Unconfirmed(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "dovecote.rings", Balancer: kafka.Murmur2Balancer{}} // want "acks: \\Qproducer for \"dovecote.rings\" waits for no acknowledgement by default, so a write that the broker rejects or loses still returns nil; set RequiredAcks to kafka.RequireAll\\E$"
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Confirmed(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("dovecote.eggs")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
