// Package ignores silences findings one line at a time.
package ignores

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Send(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		//lint:ignore nokey the reader sorts by time
		&kgo.Record{Topic: "whist.orders", Value: body},
		&kgo.Record{Topic: "whist.payments", Value: body}, // want "nokey: whist.payments"
		&kgo.Record{Topic: "whist.refunds", Value: body},  //lint:ignore nokey the reader sorts by time
		&kgo.Record{Topic: "whist.invoices", Value: body}, // want "nokey: whist.invoices"
		&kgo.Record{Topic: "whist.trades", Value: body},   //nolint:kafkalint
		&kgo.Record{Topic: "whist.carts", Value: body},    //nolint:errcheck,kafkalint // sorted later
		&kgo.Record{Topic: "whist.ledger", Value: body},   //nolint:errcheck // want "nokey: whist.ledger"
	)[0].Err
}

func OneOfTwo(ctx context.Context, line safe.Line) error {
	//lint:ignore acks a lost deal is dealt again
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "whist.deals"} // want "roundrobin"
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Both(ctx context.Context, line safe.Line) error {
	//lint:ignore acks,roundrobin a prototype
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "whist.trumps"}
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
