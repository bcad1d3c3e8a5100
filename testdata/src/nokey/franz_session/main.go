// A consume-transform-produce loop: forwarded records keep their keys, rebuilt ones may lose them.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	ctx := context.Background()
	session, err := kgo.NewGroupTransactSession(goodfranz.Seeds(), kgo.TransactionalID("clearing"), kgo.ConsumerGroup("clearing"), kgo.ConsumeTopics("clearing.inbox"))
	if err != nil {
		panic(err)
	}
	defer session.Close()
	for {
		fetches := session.PollFetches(ctx)
		safe.Report(session.Begin())
		fetches.EachRecord(func(in *kgo.Record) {
			safe.Report(session.ProduceSync(ctx,
				&kgo.Record{Topic: "clearing.trades", Key: in.Key, Value: in.Value},
				&kgo.Record{Topic: "clearing.ledger", Value: in.Value}, // want "nokey: clearing.ledger"
			).FirstErr())
			in.Topic = "clearing.transfers"
			safe.Report(session.ProduceSync(ctx, in).FirstErr())
		})
		_, err := session.End(ctx, kgo.TryCommit)
		safe.Report(err)
	}
}
