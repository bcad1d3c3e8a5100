// Package cinema sells seats with and without a key.
package cinema

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Keyless(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("cinema.bookings")
	return w.WriteMessages(ctx, kafka.Message{Value: line.Body}) // want "nokey: \\Qmessage for \"cinema.bookings\" has no key, so events of one booking can be read out of order (the topic is order-sensitive by its name); set Key to the booking's ID\\E$"
}

func Keyed(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("cinema.refunds")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
