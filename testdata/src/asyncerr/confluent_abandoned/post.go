// Package post waits for a delivery report until its context ends.
package post

import (
	"context"
	"log"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

var producer = goodconfluent.New()

func await(ctx context.Context, reports chan kafka.Event) {
	select {
	case report := <-reports:
		log.Print(report)
	case <-ctx.Done():
	}
}

func Unbuffered(ctx context.Context) {
	reports := make(chan kafka.Event) // want "asyncerr: its reader can give up"
	safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("post.cards")}, reports))
	await(ctx, reports)
}

func Buffered(ctx context.Context) {
	reports := make(chan kafka.Event, 1)
	safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("post.parcels")}, reports))
	await(ctx, reports)
}

func Drained(ctx context.Context) {
	reports := make(chan kafka.Event)
	safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("post.sacks")}, reports))
	select {
	case report := <-reports:
		log.Print(report)
	case <-ctx.Done():
		go func() { log.Print(<-reports) }()
	}
}

func UntilShutdown(ctx context.Context) {
	reports := make(chan kafka.Event)
	safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("post.wires")}, reports))
	for ctx.Err() == nil {
		await(ctx, reports)
	}
}
