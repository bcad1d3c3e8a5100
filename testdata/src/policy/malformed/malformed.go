// Package malformed has directives that are reported, and have no effect.
package malformed

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

func Send(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		/* want "directive: unorderd" */                //kafkalint:unorderd
		&kgo.Record{Topic: "snap.orders", Value: body}, // want "nokey"

		/* want "directive" */                            //lint:ignore nokey
		&kgo.Record{Topic: "snap.payments", Value: body}, // want "nokey"

		/* want "directive" */ //kafkalint:hash
		&kgo.Record{Topic: "snap.decks", Value: body},

		/* want "directive: md5" */ //kafkalint:hash md5
		&kgo.Record{Topic: "snap.piles", Value: body},

		//lint:ignore SA4006
		&kgo.Record{Topic: "snap.jokers", Value: []byte("//kafkalint:in-a-string")},
	).FirstErr()
}
