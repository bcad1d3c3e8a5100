// Package balloon writes asynchronously with kafka-go.
package balloon

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

var addr = kafka.TCP(safe.Brokers()...)

func launch(ctx context.Context, w *kafka.Writer, body []byte) error {
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Value: body})
}

func Unseen(ctx context.Context, body []byte) error {
	w := &kafka.Writer{ // want "asyncerr"
		Addr:         addr,
		Topic:        "balloon.launches",
		RequiredAcks: kafka.RequireAll,
		Async:        true,
	}
	return launch(ctx, w, body)
}

func UnseenFromConfig(ctx context.Context, body []byte) error {
	return launch(ctx, kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "balloon.bursts", Async: true}), body) // want "asyncerr"
}

func CompletionAssigned(ctx context.Context, body []byte) error {
	w := kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "balloon.landings", Async: true})
	w.Completion = func(_ []kafka.Message, err error) { safe.Report(err) }
	return launch(ctx, w, body)
}

func Logged(ctx context.Context, body []byte) error {
	return launch(ctx, &kafka.Writer{Addr: addr, Topic: "balloon.leaks", RequiredAcks: kafka.RequireAll, Async: true, ErrorLogger: kafka.LoggerFunc(log.Printf)}, body)
}

func Unknown(ctx context.Context, async bool, body []byte) error {
	return launch(ctx, &kafka.Writer{Addr: addr, Topic: "balloon.tethers", RequiredAcks: kafka.RequireAll, Async: async}, body)
}
