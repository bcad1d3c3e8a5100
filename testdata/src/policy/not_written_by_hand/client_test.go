package client

import (
	"testing"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

// seed writes the package's topic with another hash, and without a key.
func seed(t *testing.T) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "domino.orders", Balancer: &kafka.Hash{}}
	return w.WriteMessages(t.Context(), kafka.Message{Value: []byte("seed")}, kafka.Message{Key: []byte(t.Name())})
}
