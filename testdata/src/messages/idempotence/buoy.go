// Package buoy reports waves with and without retries.
package buoy

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Retried(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("buoy.waves")
	w.MaxAttempts = 4 // want "idempotence: \\Qproducer for \"buoy.waves\" retries, and kafka-go has no idempotence, so a lost acknowledgement can write a message twice; deduplicate in the consumer and declare //kafkalint:duplicates-ok, or use a client with idempotence\\E$"
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Once(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("buoy.tides")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
