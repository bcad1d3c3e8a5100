package replay

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

var writer = &kafka.Writer{ // want "mixedhash: regatta.boats" "batchwait"
	Addr:         kafka.TCP(safe.Brokers()...),
	Topic:        "regatta.boats",
	Balancer:     &kafka.ReferenceHash{},
	RequiredAcks: kafka.RequireAll,
	MaxAttempts:  1,
}

func Publish(ctx context.Context, line safe.Line) error {
	return writer.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
