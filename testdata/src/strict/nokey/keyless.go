// Package keyless needs a key for every topic that is not declared unordered.
package keyless

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

//kafkalint:unordered
const puffs = "cloud.puffs"

func Send(ctx context.Context, line safe.Line) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: "cloud.wisps", Value: line.Body}, // want "nokey: .*cloud.wisps"
		&kgo.Record{Topic: "cloud.logs", Value: line.Body},  // want "nokey: .*cloud.logs"
		&kgo.Record{Topic: puffs, Value: line.Body},
		&kgo.Record{Topic: "cloud.banks", Key: []byte(line.ID), Value: line.Body},
	).FirstErr()
}
