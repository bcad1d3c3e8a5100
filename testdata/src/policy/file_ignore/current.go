package legacy

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

func New(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx, &kgo.Record{Topic: "rummy.payments", Value: body}).FirstErr() // want "nokey"
}
