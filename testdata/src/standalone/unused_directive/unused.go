// Package unused has an ignore that outlived its finding, beside one that is needed.
package unused

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Send(ctx context.Context, line safe.Line) error {
	return goodfranz.New().ProduceSync(ctx,
		/* want "directive" */ //lint:ignore nokey the key comes later
		&kgo.Record{Topic: "attic.orders", Key: []byte(line.ID), Value: line.Body},

		//lint:ignore nokey the reader sorts by time
		&kgo.Record{Topic: "attic.refunds", Value: line.Body},

		//lint:ignore SA1019 addressed to another linter
		&kgo.Record{Topic: "attic.boxes", Value: line.Body},
	).FirstErr()
}
