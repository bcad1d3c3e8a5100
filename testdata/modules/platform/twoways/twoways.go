// Package twoways wraps kafka-go, with constructors that differ in the balancer alone.
package twoways

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ writer *kafka.Writer }

func New(brokers []string) *Producer {
	return &Producer{&kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: &kafka.LeastBytes{}, RequiredAcks: kafka.RequireNone, BatchSize: 1}}
}

// Audit is another kind of producer, so its settings are no way to change those of a Producer.
type Audit struct{ writer *kafka.Writer }

func NewAudit(brokers []string) *Audit {
	return &Audit{&kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll}}
}

func NewHashed(brokers []string) *Producer {
	return &Producer{&kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireNone, BatchSize: 1}}
}

func (p *Producer) Send(ctx context.Context, topic, key string) error {
	return p.writer.WriteMessages(ctx, kafka.Message{Topic: topic, Key: []byte(key)})
}
