package broker

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func NewWriter() *kafka.Writer {
	return &kafka.Writer{ // want "batchwait"
		Addr:         kafka.TCP(safe.Brokers()...),
		Balancer:     &kafka.LeastBytes{}, // want "roundrobin"
		RequiredAcks: kafka.RequireAll,
		MaxAttempts:  1,
	}
}

type Publisher struct{ writer *kafka.Writer }

func NewPublisher(w *kafka.Writer) *Publisher { return &Publisher{w} }

func (p *Publisher) Publish(ctx context.Context, topic string, key, body []byte) error {
	return p.writer.WriteMessages(ctx, kafka.Message{Topic: topic, Key: key, Value: body})
}
