// Package dairy has clients whose default topic overrides the record's.
package dairy

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Redirected(ctx context.Context, body []byte) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.DefaultProduceTopic("dairy.samples"), kgo.DefaultProduceTopicAlways()))
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: "dairy.invoices", Value: body}).FirstErr()
}

func Forced(ctx context.Context, body []byte) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.DefaultProduceTopic("dairy.orders"), kgo.DefaultProduceTopicAlways()))
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: "dairy.churns", Value: body}).FirstErr() // want "nokey: dairy.orders"
}
