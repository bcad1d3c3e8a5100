// Package unknown has two producers whose topics are unknown, and so not known to be one.
package unknown

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodwriter"
)

func First(ctx context.Context, topic string, line safe.Line) error {
	return goodfranz.New().ProduceSync(ctx, &kgo.Record{Topic: topic, Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func Second(ctx context.Context, topic string, line safe.Line) error {
	w := goodwriter.New(topic)
	w.Balancer = &kafka.Hash{}
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
