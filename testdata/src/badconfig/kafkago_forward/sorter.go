// Package sorter forwards consumed messages, which come with the topic that they were read from.
package sorter

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func AsItIs(ctx context.Context, reader *kafka.Reader) error {
	msg := safe.Must(reader.FetchMessage(ctx))
	return goodwriter.New("sorter.dlq").WriteMessages(ctx, msg) // want "badconfig"
}

func Cleared(ctx context.Context, reader *kafka.Reader) error {
	msg := safe.Must(reader.FetchMessage(ctx))
	msg.Topic = ""
	return goodwriter.New("sorter.retries").WriteMessages(ctx, msg)
}
