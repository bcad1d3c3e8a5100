// Package pieces joins topics from run-time values. Only a piece that is named as a topic says what the topic is.
package pieces

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

func Send(ctx context.Context, room, user, invoiceTopic string) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: room + "." + user},
		&kgo.Record{Topic: room + "." + invoiceTopic}, // want "nokey: invoiceTopic"
	).FirstErr()
}
