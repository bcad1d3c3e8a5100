// Package goodwriter configures kafka-go without fault.
package goodwriter

import (
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

// New returns a writer for topic, or for the messages' own topics if it is empty.
func New(topic string) *kafka.Writer {
	return &kafka.Writer{
		Addr:         kafka.TCP(safe.Brokers()...),
		Topic:        topic,
		Balancer:     kafka.Murmur2Balancer{},
		RequiredAcks: kafka.RequireAll,
		MaxAttempts:  1,
		BatchSize:    1,
	}
}
