// Package tracing wraps a writer as the tracing vendors' packages do.
package tracing

import (
	"context"
	"crypto/rand"

	"github.com/segmentio/kafka-go"
)

// Writer adds a trace header to each message.
type Writer struct{ *kafka.Writer }

func WrapWriter(w *kafka.Writer) *Writer { return &Writer{Writer: w} }

func (w *Writer) WriteMessages(ctx context.Context, msgs ...kafka.Message) error {
	for i := range msgs {
		inject(&msgs[i])
	}
	return w.Writer.WriteMessages(ctx, msgs...)
}

func inject(msg *kafka.Message) {
	msg.Headers = append(msg.Headers, kafka.Header{Key: "trace-id", Value: []byte(rand.Text())})
}
