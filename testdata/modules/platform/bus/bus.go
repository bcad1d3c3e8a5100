// Package bus stands for a company's wrapper in a module of its own. The
// faults marked here are reported only when this module is checked.
package bus

import (
	"context"

	"github.com/segmentio/kafka-go"
)

// Keyed routes messages by their key.
type Keyed struct{ writer *kafka.Writer }

func NewKeyed(brokers []string) *Keyed {
	return &Keyed{&kafka.Writer{
		Addr:         kafka.TCP(brokers...),
		Balancer:     kafka.Murmur2Balancer{},
		RequiredAcks: kafka.RequireAll,
		MaxAttempts:  5, // want "idempotence"
	}}
}

func (k *Keyed) Publish(ctx context.Context, topic string, key, body []byte) error {
	return k.writer.WriteMessages(ctx, kafka.Message{Topic: topic, Key: key, Value: body})
}

func (k *Keyed) Charged(ctx context.Context, body []byte) error {
	return k.writer.WriteMessages(ctx, kafka.Message{Topic: "platform.billing", Value: body}) // want "nokey: platform.billing"
}

// Firehose spreads messages evenly.
type Firehose struct{ writer *kafka.Writer }

func NewFirehose(brokers []string) *Firehose {
	return &Firehose{&kafka.Writer{ // want "acks"
		Addr:     kafka.TCP(brokers...),
		Balancer: &kafka.LeastBytes{}, // want "roundrobin"
	}}
}

func (f *Firehose) Pour(ctx context.Context, topic string, key, body []byte) error {
	return f.writer.WriteMessages(ctx, kafka.Message{Topic: topic, Key: key, Value: body})
}
