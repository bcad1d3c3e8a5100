// Package once makes its writer in a function literal, which is no option.
package once

import (
	"context"
	"sync"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ writer *kafka.Writer }

var (
	made   sync.Once
	shared Producer
)

func New(brokers []string) *Producer {
	made.Do(func() {
		shared.writer = &kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: &kafka.RoundRobin{}, RequiredAcks: kafka.RequireAll, BatchSize: 1} // want "roundrobin"
	})
	return &shared
}

func (p *Producer) Send(topic, key string) error {
	return p.writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: []byte(key)})
}
