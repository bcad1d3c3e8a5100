// Package creche signs children in through two balancers.
package creche

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Spread(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("creche.arrivals")
	w.Balancer = &kafka.LeastBytes{} // want "roundrobin: \\Qkafka.LeastBytes ignores keys, so messages with one key land on different partitions of \"creche.arrivals\" and can be read out of order; set Balancer to kafka.Murmur2Balancer{}\\E$"
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Hashed(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("creche.naps")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
