// Package hostel names its topics on the writer, in a WriterConfig and on the message.
package hostel

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type Desk struct{ bookings, payments, shared *kafka.Writer }

func NewDesk() *Desk {
	return &Desk{
		bookings: goodwriter.New("hostel.bookings"),
		payments: kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "hostel.payments", Balancer: &kafka.Hash{}, MaxAttempts: 1}),
		shared:   goodwriter.New(""),
	}
}

func (d *Desk) Book(ctx context.Context, body []byte) error {
	return d.bookings.WriteMessages(ctx, kafka.Message{Value: body}) // want "nokey: hostel.bookings"
}

func (d *Desk) Pay(ctx context.Context, body []byte) error {
	var key []byte
	return d.payments.WriteMessages(ctx, kafka.Message{Key: key, Value: body}) // want "nokey: hostel.payments"
}

func (d *Desk) Leave(ctx context.Context, guest string, body []byte) error {
	return d.shared.WriteMessages(ctx,
		kafka.Message{Topic: "hostel.invoices", Key: []byte(guest), Value: body},
		kafka.Message{Topic: "hostel.refunds", Value: body}, // want "nokey: hostel.refunds"
		kafka.Message{Topic: "hostel.reviews", Value: body},
	)
}
