// Package reef varies franz-go's retries and idempotence.
package reef

import (
	"context"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func survey(ctx context.Context, topic string, line safe.Line, opts ...kgo.Opt) error {
	client, err := kgo.NewClient(append([]kgo.Opt{goodfranz.Seeds()}, opts...)...)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func Disabled(ctx context.Context, line safe.Line) error {
	return survey(ctx, "reef.corals", line,
		kgo.RequiredAcks(kgo.LeaderAck()),
		kgo.DisableIdempotentWrite(), // want "idempotence: twice or out of order;"
		kgo.MaxProduceRequestsInflightPerBroker(5),
	)
}

// RequestRetries does not govern records.
func WrongRetries(ctx context.Context, line safe.Line) error {
	return survey(ctx, "reef.sharks", line,
		kgo.DisableIdempotentWrite(), // want "idempotence: keeps the order"
		kgo.RequestRetries(0),
	)
}

// Nothing is said of the order.
func InFlightUnknown(ctx context.Context, line safe.Line) error {
	return survey(ctx, "reef.wrasses", line,
		kgo.DisableIdempotentWrite(), // want "idempotence: twice;"
		kgo.MaxProduceRequestsInflightPerBroker(len(os.Args)),
	)
}

func NoRetries(ctx context.Context, line safe.Line) error {
	return survey(ctx, "reef.turtles", line, kgo.DisableIdempotentWrite(), kgo.RecordRetries(0))
}

func Idempotent(ctx context.Context, line safe.Line) error {
	return survey(ctx, "reef.rays", line, kgo.RecordRetries(20))
}

func OptIn(ctx context.Context, line safe.Line) error {
	var opts []kgo.Opt
	if os.Getenv("KAFKA_NO_IDEMPOTENCE") == "1" {
		opts = append(opts, kgo.DisableIdempotentWrite())
	}
	return survey(ctx, "reef.eels", line, opts...)
}
