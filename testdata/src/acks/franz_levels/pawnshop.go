// Package pawnshop varies franz-go's acknowledgements.
package pawnshop

import (
	"context"
	"errors"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func pledge(ctx context.Context, topic string, acks kgo.Opt, line safe.Line) error {
	client, err := kgo.NewClient(goodfranz.Seeds(), kgo.DisableIdempotentWrite(), kgo.RecordRetries(0), acks)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func Pledge(ctx context.Context, line safe.Line) error {
	return errors.Join(
		pledge(ctx, "pawn.trades", kgo.RequiredAcks(kgo.NoAck()), line), // want "acks: pawn.trades"
		// The zero value is no acknowledgement.
		pledge(ctx, "pawn.ledger", kgo.RequiredAcks(kgo.Acks{}), line), // want "acks: pawn.ledger"
		pledge(ctx, "pawn.accounts", kgo.RequiredAcks(kgo.LeaderAck()), line),
		pledge(ctx, "pawn.windows", kgo.RequiredAcks(kgo.NoAck()), line),
	)
}
