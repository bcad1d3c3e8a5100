// The messages are gathered by a function that the client calls for each record that it has fetched.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	ctx, client := context.Background(), goodfranz.New()
	for {
		var out []*kgo.Record
		client.PollFetches(ctx).EachRecord(func(in *kgo.Record) {
			out = append(out, &kgo.Record{Topic: "gleaner.orders", Key: in.Key, Value: in.Value})
			out = append(out, &kgo.Record{Topic: "gleaner.refunds", Value: in.Value}) // want "nokey: gleaner.refunds"
		})
		safe.Report(client.ProduceSync(ctx, out...).FirstErr())
	}
}
