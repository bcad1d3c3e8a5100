// A batcher only sends once it is full, which no single call shows.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type batcher struct {
	writer  *kafka.Writer
	pending []kafka.Message
}

func (b *batcher) add(msg kafka.Message) {
	b.pending = append(b.pending, msg)
	if len(b.pending) >= 100 {
		safe.Report(b.writer.WriteMessages(context.Background(), b.pending...))
		b.pending = nil
	}
}

func main() {
	b := &batcher{writer: goodwriter.New("")}
	for _, line := range safe.Lines() {
		b.add(kafka.Message{Topic: "silo.shipments", Value: line.Body}) // want "nokey: silo.shipments"
		b.add(kafka.Message{Topic: "silo.invoices", Key: []byte(line.ID), Value: line.Body})
	}
}
