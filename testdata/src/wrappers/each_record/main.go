// A wrapper that sends from EachRecord's function is judged at its callers, as one with a plain loop is.
package main

import (
	"context"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/platform/mirror"
)

func relay(ctx context.Context, client *kgo.Client, topic string, key []byte) {
	for ctx.Err() == nil {
		client.PollFetches(ctx).EachRecord(func(r *kgo.Record) {
			safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: key, Value: r.Value}).FirstErr())
		})
	}
}

func main() {
	ctx, branch := context.Background(), []byte(os.Args[1])
	go mirror.Run(ctx, goodfranz.New(), "glazier.orders", nil) // want "nokey: glazier.orders"
	go mirror.Run(ctx, goodfranz.New(), "glazier.refunds", branch)
	go relay(ctx, goodfranz.New(), "glazier.payments", nil) // want "nokey: glazier.payments"
	relay(ctx, goodfranz.New(), "glazier.invoices", branch)
}
