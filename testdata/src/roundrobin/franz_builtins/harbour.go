// Package harbour tries franz-go's partitioners.
package harbour

import (
	"context"
	"errors"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func keyed(ctx context.Context, topic string, line safe.Line, opts ...kgo.Opt) error {
	client, err := kgo.NewClient(append(opts, goodfranz.Seeds())...)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func IgnoreKeys(ctx context.Context, line safe.Line) error {
	return errors.Join(
		keyed(ctx, "harbour.berths", line, kgo.RecordPartitioner(kgo.RoundRobinPartitioner())),                        // want "roundrobin"
		keyed(ctx, "harbour.cranes", line, kgo.RecordPartitioner(kgo.LeastBackupPartitioner())),                       // want "roundrobin"
		keyed(ctx, "harbour.pilots", line, kgo.RecordPartitioner(kgo.StickyPartitioner())),                            // want "roundrobin"
		keyed(ctx, "harbour.tugs", line, kgo.RecordPartitioner(kgo.UniformBytesPartitioner(1<<16, true, false, nil))), // want "roundrobin"
	)
}

func HashKeys(ctx context.Context, line safe.Line) error {
	return errors.Join(
		keyed(ctx, "harbour.buoys", line),
		keyed(ctx, "harbour.locks", line, kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil))),
		keyed(ctx, "harbour.quays", line, kgo.RecordPartitioner(kgo.UniformBytesPartitioner(1<<16, false, true, nil))),
		keyed(ctx, "harbour.slips", line, kgo.Balancers(kgo.RoundRobinBalancer()), kgo.ConsumerGroup("harbour"), kgo.ConsumeTopics("harbour.inbox")),
		// The last option wins.
		keyed(ctx, "harbour.docks", line, kgo.RecordPartitioner(kgo.RoundRobinPartitioner()), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil))),
	)
}

func Keyless(ctx context.Context, body []byte) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.RecordPartitioner(kgo.LeastBackupPartitioner())))
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: "harbour.soundings", Value: body}).FirstErr()
}
