// Package chisel has franz-go transactions and records that fail.
package chisel

import (
	"context"
	"errors"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func carve(ctx context.Context, body []byte, opts ...kgo.Opt) error {
	client, err := kgo.NewClient(append(opts, goodfranz.Seeds())...)
	if err != nil {
		return err
	}
	defer client.Close()
	if err := client.BeginTransaction(); err != nil {
		return err
	}
	err = client.ProduceSync(ctx, &kgo.Record{Topic: "chisel.cuts", Value: body}).FirstErr()
	return errors.Join(err, client.EndTransaction(ctx, err == nil))
}

func Transactions(ctx context.Context, body []byte) error {
	return errors.Join(
		carve(ctx, body, kgo.TransactionalID("")),                                                 // want "badconfig"
		carve(ctx, body, kgo.TransactionalID("chisel"), kgo.DisableIdempotentWrite()),             // want "badconfig"
		carve(ctx, body, kgo.TransactionalID("chisel"), kgo.AllowIdempotentProduceCancellation()), // want "badconfig"
		carve(ctx, body, kgo.TransactionalID("chisel")),
	)
}

func NeverBegun(ctx context.Context, body []byte) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.TransactionalID("chisel-2"))) // want "badconfig"
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: "chisel.chips", Value: body}).FirstErr()
}

func NoTopic(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx, kgo.SliceRecord(body)).FirstErr() // want "badconfig"
}

func DefaultTopic(ctx context.Context, body []byte) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.DefaultProduceTopic("chisel.grooves")))
	defer client.Close()
	return client.ProduceSync(ctx, kgo.SliceRecord(body)).FirstErr()
}
