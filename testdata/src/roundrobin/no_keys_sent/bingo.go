// Package bingo asks for round robin. A message speaks of keys only where some are sent.
package bingo

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Keyless(ctx context.Context, line safe.Line) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.RecordPartitioner(kgo.RoundRobinPartitioner()))) // want "roundrobin: so related messages .*; key the messages"
	return client.ProduceSync(ctx, &kgo.Record{Topic: "bingo.calls", Value: line.Body}).FirstErr()
}

func Keyed(ctx context.Context, line safe.Line) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.RecordPartitioner(kgo.RoundRobinPartitioner()))) // want "roundrobin: so messages with one key"
	return client.ProduceSync(ctx, &kgo.Record{Topic: "bingo.cards", Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func Hashed(ctx context.Context, line safe.Line) error {
	return goodfranz.New().ProduceSync(ctx, &kgo.Record{Topic: "bingo.prizes", Key: []byte(line.ID), Value: line.Body}).FirstErr()
}
