// Package mode chooses its balancer by a name.
package mode

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ writer *kafka.Writer }

func New(brokers []string, mode string) *Producer {
	writer := &kafka.Writer{Addr: kafka.TCP(brokers...), RequiredAcks: kafka.RequireAll, BatchSize: 1}
	switch mode {
	case "keyed":
		writer.Balancer = kafka.Murmur2Balancer{}
	}
	return &Producer{writer}
}

func (p *Producer) Send(topic, key string) error {
	return p.writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: []byte(key)})
}
