// Package vending sets Partition on kafka-go messages; no built-in balancer reads it.
package vending

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Ignored(ctx context.Context, slot int, line safe.Line) error {
	w := goodwriter.New("vending.coins")
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{ // want "partition"
		Partition: slot,
		Key:       []byte(line.ID),
		Value:     line.Body,
	})
}

func Obeyed(ctx context.Context, slot int, line safe.Line) error {
	w := goodwriter.New("vending.orders")
	defer w.Close()
	w.Balancer = kafka.BalancerFunc(func(m kafka.Message, _ ...int) int { return m.Partition })
	return w.WriteMessages(ctx, kafka.Message{Partition: slot, Value: line.Body})
}

func Forwarded(ctx context.Context, reader *kafka.Reader) error {
	msg, err := reader.ReadMessage(ctx)
	if err != nil {
		return err
	}
	msg.Topic = "vending.retries"
	return goodwriter.New("").WriteMessages(ctx, msg)
}
