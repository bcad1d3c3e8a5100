// Package overkafka is the Kafka transport of package events.
package overkafka

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/platform/events"
)

type transport struct{ writer *kafka.Writer }

func New(brokers []string) events.Transport {
	return transport{&kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll}}
}

func (t transport) Carry(ctx context.Context, event events.Event) error {
	msg := kafka.Message{Topic: event.Stream, Value: event.Body}
	if event.Subject != "" {
		msg.Key = []byte(event.Subject)
	}
	return t.writer.WriteMessages(ctx, msg)
}
