// Package windfarm sends an empty key, which only some balancers hash.
package windfarm

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe/goodwriter"
)

func writer(topic string, balancer kafka.Balancer) *kafka.Writer {
	w := goodwriter.New(topic)
	w.Balancer = balancer
	return w
}

func Empty(ctx context.Context, body []byte) error {
	return errors.Join(
		writer("wind.gusts", &kafka.Hash{}).WriteMessages(ctx, kafka.Message{Key: []byte{}, Value: body}),                          // want "hotkey"
		writer("wind.lulls", kafka.Murmur2Balancer{}).WriteMessages(ctx, kafka.Message{Key: []byte(""), Value: body}),              // want "hotkey"
		writer("wind.shears", kafka.CRC32Balancer{Consistent: true}).WriteMessages(ctx, kafka.Message{Key: []byte{}, Value: body}), // want "hotkey"
		writer("wind.calms", kafka.CRC32Balancer{}).WriteMessages(ctx, kafka.Message{Key: []byte{}, Value: body}),
		writer("wind.breezes", &kafka.Hash{}).WriteMessages(ctx, kafka.Message{Value: body}),
	)
}

func KeyIgnored(ctx context.Context, body []byte) error {
	return errors.Join(
		writer("wind.blades", &kafka.LeastBytes{}).WriteMessages(ctx, kafka.Message{Key: []byte("turbine"), Value: body}),
		writer("wind.masts", &kafka.RoundRobin{}).WriteMessages(ctx, kafka.Message{Key: []byte("turbine"), Value: body}), // want "roundrobin: hot"
	)
}
