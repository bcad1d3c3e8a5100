// Package laundry gets its keys from helpers. A faulty one is one finding, however many call it.
package laundry

import (
	"context"

	"github.com/google/uuid"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func anyKey() []byte { return []byte(uuid.NewString()) }

func bagKey(line safe.Line) []byte { return []byte(line.ID) }

func Collect(ctx context.Context, line safe.Line) error {
	return client.ProduceSync(ctx,
		&kgo.Record{Topic: "laundry.orders", Key: anyKey(), Value: line.Body}, // want "nokey: laundry.orders"
		&kgo.Record{Topic: "laundry.shipments", Key: bagKey(line), Value: line.Body},
	).FirstErr()
}

func Deliver(ctx context.Context, line safe.Line) error {
	return client.ProduceSync(ctx,
		&kgo.Record{Topic: "laundry.invoices", Key: anyKey(), Value: line.Body},
		&kgo.Record{Topic: "laundry.shipments", Key: bagKey(line), Value: line.Body},
	).FirstErr()
}
