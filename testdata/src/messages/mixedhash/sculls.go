// Package sculls writes one topic with two hashes, and another with one.
package sculls

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Finish(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "sculls.boats", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll} // want "mixedhash: \\Qproducer hashes the keys of \"sculls.boats\" with FNV-1a and the one at goodwriter.go:12 with murmur2, so one key lands on two partitions and can be read out of order; set Balancer to kafka.Murmur2Balancer{} once the topic is drained or replaced, since that moves keys\\E$"
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Start(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("sculls.boats")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Protest(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "sculls.flags", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll}
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
