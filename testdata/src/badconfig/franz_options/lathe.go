// Package lathe gives franz-go options that it refuses, and their nearest accepted ones.
package lathe

import (
	"context"
	"errors"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

func turn(ctx context.Context, body []byte, opts ...kgo.Opt) error {
	client, err := kgo.NewClient(append(opts, goodfranz.Seeds())...)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: "lathe.metrics", Value: body}).FirstErr()
}

func Refused(ctx context.Context, body []byte) error {
	return errors.Join(
		turn(ctx, body, kgo.RequiredAcks(kgo.LeaderAck())),                                        // want "badconfig"
		turn(ctx, body, kgo.RequiredAcks(kgo.NoAck())),                                            // want "badconfig"
		turn(ctx, body, kgo.MaxProduceRequestsInflightPerBroker(5)),                               // want "badconfig"
		turn(ctx, body, kgo.DisableIdempotentWrite(), kgo.MaxProduceRequestsInflightPerBroker(0)), // want "badconfig"
		turn(ctx, body, kgo.DefaultProduceTopicAlways()),                                          // want "badconfig"
		turn(ctx, body, kgo.RecordDeliveryTimeout(500*time.Millisecond)),                          // want "badconfig"
		turn(ctx, body, kgo.ProduceRequestTimeout(10)),                                            // want "badconfig"
		turn(ctx, body, kgo.ProducerLinger(2*time.Minute)),                                        // want "badconfig"
		turn(ctx, body, kgo.MaxBufferedRecords(0)),                                                // want "badconfig"
	)
}

func Accepted(ctx context.Context, body []byte) error {
	return errors.Join(
		turn(ctx, body, kgo.RequiredAcks(kgo.LeaderAck()), kgo.DisableIdempotentWrite()),
		turn(ctx, body, kgo.RequiredAcks(kgo.NoAck()), kgo.RequiredAcks(kgo.AllISRAcks())),
		turn(ctx, body, kgo.MaxProduceRequestsInflightPerBroker(1)),
		turn(ctx, body, kgo.DisableIdempotentWrite(), kgo.MaxProduceRequestsInflightPerBroker(5)),
		turn(ctx, body, kgo.RecordDeliveryTimeout(0)),
		turn(ctx, body, kgo.RecordDeliveryTimeout(time.Second)),
		turn(ctx, body, kgo.ProduceRequestTimeout(100*time.Millisecond)),
		turn(ctx, body, kgo.ProducerLinger(time.Minute)),
		turn(ctx, body, kgo.AllowIdempotentProduceCancellation()),
	)
}

// More may be given the option that makes its own acceptable.
func More(ctx context.Context, body []byte, more ...kgo.Opt) error {
	return turn(ctx, body, append([]kgo.Opt{kgo.RequiredAcks(kgo.LeaderAck())}, more...)...)
}
