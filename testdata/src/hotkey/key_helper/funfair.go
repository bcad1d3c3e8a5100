// Package funfair gets its keys from helpers. A faulty one is one finding, however many call it.
package funfair

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func parkKey() []byte {
	return []byte("north-gate") // want "hotkey"
}

func rideKey(line safe.Line) []byte { return []byte("ride/" + line.ID) }

func Open(ctx context.Context, line safe.Line) error {
	return client.ProduceSync(ctx,
		&kgo.Record{Topic: "funfair.openings", Key: parkKey(), Value: line.Body},
		&kgo.Record{Topic: "funfair.queues", Key: rideKey(line), Value: line.Body},
	).FirstErr()
}

func Shut(ctx context.Context, line safe.Line) error {
	return client.ProduceSync(ctx,
		&kgo.Record{Topic: "funfair.closings", Key: parkKey(), Value: line.Body},
		&kgo.Record{Topic: "funfair.queues", Key: rideKey(line), Value: line.Body},
	).FirstErr()
}
