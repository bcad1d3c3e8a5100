// Package packer collects messages in a field, a loop and chunks before it sends them.
package packer

import (
	"context"
	"slices"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type Packer struct {
	writer  *kafka.Writer
	pending []kafka.Message
}

func New() *Packer { return &Packer{writer: goodwriter.New("")} }

func (p *Packer) Shipped(line safe.Line) {
	p.pending = append(p.pending, kafka.Message{Topic: "packer.shipments", Value: line.Body}) // want "nokey: packer.shipments"
}

func (p *Packer) Billed(line safe.Line) {
	p.pending = append(p.pending, kafka.Message{Topic: "packer.invoices", Key: []byte(line.ID), Value: line.Body})
}

// Taped must not lend its missing key to Billed, nor borrow Billed's topic.
func (p *Packer) Taped(line safe.Line) {
	p.pending = append(p.pending, kafka.Message{Topic: "packer.tapes", Value: line.Body})
}

func (p *Packer) Flush(ctx context.Context) error {
	defer func() { p.pending = p.pending[:0] }()
	return p.writer.WriteMessages(ctx, p.pending...)
}

func (p *Packer) Chunked(ctx context.Context, lines []safe.Line) {
	msgs := make([]kafka.Message, 0, len(lines))
	for _, line := range lines {
		msgs = append(msgs, kafka.Message{Topic: "packer.orders", Value: line.Body}) // want "nokey: packer.orders"
	}
	for chunk := range slices.Chunk(msgs, 100) {
		safe.Report(p.writer.WriteMessages(ctx, chunk...))
	}
}

// Filled starts from zero messages, none of which is sent as it is.
func (p *Packer) Filled(ctx context.Context, lines []safe.Line) error {
	msgs := make([]kafka.Message, len(lines))
	for i, line := range lines {
		msgs[i].Topic = "packer.refunds"
		msgs[i].Key = []byte(line.ID)
		msgs[i].Value = line.Body
	}
	return p.writer.WriteMessages(ctx, msgs...)
}
