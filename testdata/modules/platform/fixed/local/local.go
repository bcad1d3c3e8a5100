// Package local keeps its balancer in a local variable, which no input reaches.
package local

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ writer *kafka.Writer }

func New(brokers []string) *Producer {
	balancer := &kafka.RoundRobin{} // want "roundrobin"
	return &Producer{&kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: balancer, RequiredAcks: kafka.RequireAll, BatchSize: 1}}
}

func (p *Producer) Send(topic, key string) error {
	return p.writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: []byte(key)})
}
