// Package beacon writes one message, and tries again while that fails.
package beacon

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func Light(ctx context.Context) error {
	w := kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "beacon.fires", Balancer: kafka.Murmur2Balancer{}})
	err := errors.New("not sent")
	for i := 0; i < 3 && err != nil; i++ {
		err = w.WriteMessages(ctx, kafka.Message{Value: []byte("lit")})
	}
	return err
}
