// Package grow adds partitions with kafka-go.
package grow

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func grow(ctx context.Context, client *kafka.Client) {
	safe.Must(client.CreatePartitions(ctx, &kafka.CreatePartitionsRequest{ // want "repartition: stable.bookings"
		Topics: []kafka.TopicPartitionsConfig{{Name: "stable.bookings", Count: 24}},
	}))
	safe.Must(client.CreatePartitions(ctx, &kafka.CreatePartitionsRequest{
		Topics: []kafka.TopicPartitionsConfig{{Name: "stable.metrics", Count: 24}},
	}))
}

func Run(ctx context.Context) { grow(ctx, &kafka.Client{Addr: kafka.TCP(safe.Brokers()...)}) }
