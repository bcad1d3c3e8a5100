package sealed

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Writer struct{ writer *kafka.Writer }

func NewWriter(brokers []string) *Writer {
	return &Writer{&kafka.Writer{Addr: kafka.TCP(brokers...), Balancer: kafka.Murmur2Balancer{}, MaxAttempts: 4}} // want "acks" "idempotence"
}

func (w *Writer) Send(ctx context.Context, topic, key string) error {
	return w.writer.WriteMessages(ctx, kafka.Message{Topic: topic, Key: []byte(key)})
}
