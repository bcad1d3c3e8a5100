// Package toggle has an option that takes no value.
package toggle

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ writer *kafka.Writer }

type Option func(*Producer)

func Keyed() Option {
	return func(p *Producer) { p.writer.Balancer = kafka.Murmur2Balancer{} }
}

func New(brokers []string, options ...Option) *Producer {
	p := &Producer{&kafka.Writer{Addr: kafka.TCP(brokers...), RequiredAcks: kafka.RequireAll, BatchSize: 1}}
	for _, option := range options {
		option(p)
	}
	return p
}

func (p *Producer) Send(topic, key string) error {
	return p.writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: []byte(key)})
}
