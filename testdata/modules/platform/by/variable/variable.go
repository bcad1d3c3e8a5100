// Package variable takes its balancer from a variable.
package variable

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ writer *kafka.Writer }

var Balancer kafka.Balancer = &kafka.LeastBytes{} // want "roundrobin"

func New(brokers []string) *Producer {
	return &Producer{&kafka.Writer{Addr: kafka.TCP(brokers...), RequiredAcks: kafka.RequireAll, BatchSize: 1, Balancer: Balancer}}
}

func (p *Producer) Send(topic, key string) error {
	return p.writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: []byte(key)})
}
