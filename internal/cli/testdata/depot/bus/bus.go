// Package bus is the wrapper that the commands share.
package bus

import (
	"context"

	"github.com/segmentio/kafka-go"
)

// Open returns a writer that places messages with the balancer.
func Open(balancer kafka.Balancer) *kafka.Writer {
	return &kafka.Writer{Addr: kafka.TCP("broker:9092"), Balancer: balancer, RequiredAcks: kafka.RequireAll}
}

// Send writes one message.
func Send(w *kafka.Writer, topic string, key []byte) error {
	return w.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: key})
}
