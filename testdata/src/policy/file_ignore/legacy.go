// Package legacy silences one rule in one of its files.
package legacy

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

//lint:file-ignore nokey these topics are read by a batch job

func Old(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: "rummy.orders", Value: body},
		&kgo.Record{Topic: "rummy.melds", Key: []byte("meld"), Value: body}, // want "hotkey"
	).FirstErr()
}
