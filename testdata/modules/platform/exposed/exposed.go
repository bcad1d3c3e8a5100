// Package exposed wraps kafka-go, and leaves the writer in an exported field.
package exposed

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ Writer *kafka.Writer }

func New(brokers []string, topic string) *Producer {
	return &Producer{Writer: &kafka.Writer{Addr: kafka.TCP(brokers...), Topic: topic, Balancer: &kafka.LeastBytes{}}} // want "acks" "roundrobin"
}

func (p *Producer) Send(ctx context.Context, key string) error {
	return p.Writer.WriteMessages(ctx, kafka.Message{Key: []byte(key)})
}
