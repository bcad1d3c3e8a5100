// Package serial makes up a key for each message.
package serial

import (
	"context"
	"crypto/rand"

	"github.com/segmentio/kafka-go"
)

type Producer struct{ writer *kafka.Writer }

func New(brokers []string) *Producer {
	return &Producer{&kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll, BatchSize: 1}}
}

func (p *Producer) Send(topic string, body []byte) error {
	serial := rand.Text()
	return p.writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: []byte(serial), Value: body})
}
