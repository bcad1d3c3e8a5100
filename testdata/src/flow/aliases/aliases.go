// Package aliases renames the client and its types; look-alikes with the client's names are not the client.
package aliases

import (
	"context"
	"errors"

	segment "github.com/segmentio/kafka-go"
	. "github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/flow/aliases/kafka"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodwriter"
)

type (
	envelope = segment.Message
	subject  string
)

const booked subject = "alias.bookings"

func Renamed(ctx context.Context, body []byte) error {
	return errors.Join(
		goodwriter.New(string(booked)).WriteMessages(ctx, envelope{Value: body}),                   // want "nokey: alias.bookings"
		goodfranz.New().ProduceSync(ctx, &Record{Topic: "alias.payments", Value: body}).FirstErr(), // want "nokey: alias.payments"
	)
}

func LookAlike(ctx context.Context, body []byte) error {
	w := &kafka.Writer{Topic: "alias.orders"}
	return w.WriteMessages(ctx, kafka.Message{Value: body})
}
