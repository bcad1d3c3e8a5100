// Package railway sets Partition on franz-go records, and inherits it.
package railway

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Ignored(ctx context.Context, track int32, body []byte) error {
	return goodfranz.New().ProduceSync(ctx, &kgo.Record{Topic: "rail.signals", Partition: track, Value: body}).FirstErr() // want "partition"
}

func manual() *kgo.Client {
	return safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.RecordPartitioner(kgo.ManualPartitioner())))
}

func Obeyed(ctx context.Context, track int32, body []byte) error {
	return manual().ProduceSync(ctx, &kgo.Record{Topic: "rail.points", Partition: track, Value: body}).FirstErr()
}

func Unset(ctx context.Context, train, body []byte) error {
	return manual().ProduceSync(ctx, &kgo.Record{Topic: "rail.sidings", Key: train, Value: body}).FirstErr() // want "partition"
}

func Forwarded(ctx context.Context) {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.ConsumeTopics("rail.arrivals")))
	defer client.Close()
	for _, record := range client.PollFetches(ctx).Records() {
		record.Topic = "rail.departures"
		safe.Report(client.ProduceSync(ctx, record).FirstErr())
	}
}
