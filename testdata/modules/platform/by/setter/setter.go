// Package setter has a method that changes the balancer.
package setter

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ writer *kafka.Writer }

func New(brokers []string) *Producer {
	return &Producer{&kafka.Writer{Addr: kafka.TCP(brokers...), RequiredAcks: kafka.RequireAll, BatchSize: 1}}
}

func (p *Producer) HashKeys() { p.writer.Balancer = kafka.Murmur2Balancer{} }

func (p *Producer) Send(topic, key string) error {
	return p.writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: []byte(key)})
}
