// Package bus publishes events to Kafka.
package bus

import (
	"context"
	"encoding/json"

	"github.com/segmentio/kafka-go"
)

// Bus publishes events as JSON.
type Bus struct {
	writer *kafka.Writer
}

// New returns a bus that writes to brokers.
func New(brokers []string) *Bus {
	return &Bus{writer: &kafka.Writer{
		Addr:     kafka.TCP(brokers...),
		Balancer: &kafka.LeastBytes{},

		BatchSize: 1, // send each event at once
	}}
}

// Publish sends one event.
func (b *Bus) Publish(ctx context.Context, topic string, key []byte, event any) error {
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	return b.writer.WriteMessages(ctx, kafka.Message{Topic: topic, Key: key, Value: body})
}

// Close sends what is buffered and disconnects.
func (b *Bus) Close() error {
	return b.writer.Close()
}
