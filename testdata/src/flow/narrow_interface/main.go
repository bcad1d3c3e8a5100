// The service knows the writer only by an interface of its own, which a mock also satisfies.
package main

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type messageWriter interface {
	WriteMessages(context.Context, ...kafka.Message) error
}

type recorder struct{ seen []kafka.Message }

func (r *recorder) WriteMessages(_ context.Context, msgs ...kafka.Message) error {
	r.seen = append(r.seen, msgs...)
	return nil
}

func track(w messageWriter, line safe.Line) error {
	return w.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func dryRun(w messageWriter, line safe.Line) error {
	return w.WriteMessages(context.Background(), kafka.Message{Topic: "kennel.orders", Value: line.Body})
}

func main() {
	var w messageWriter = &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "kennel.dogs", RequiredAcks: kafka.RequireAll, BatchSize: 1} // want "roundrobin"
	for _, line := range safe.Lines() {
		safe.Report(errors.Join(track(w, line), dryRun(&recorder{}, line)))
	}
}
