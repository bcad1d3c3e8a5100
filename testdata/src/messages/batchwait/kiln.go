// Package kiln waits a second for each reading.
package kiln

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func Fire(ctx context.Context, readings <-chan []byte) {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "kiln.heats", RequiredAcks: kafka.RequireAll} // want "batchwait: \\Qproducer for \"kiln.heats\" gets one message a call from the loop at kiln.go:14, and each call waits up to a second for its batch to fill; pass many messages in one call, or set BatchTimeout to a few milliseconds\\E$"
	for reading := range readings {
		safe.Report(w.WriteMessages(ctx, kafka.Message{Value: reading}))
	}
}
