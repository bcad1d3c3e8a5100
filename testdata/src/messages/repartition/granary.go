// Package granary adds partitions to two topics, of which one needs its order.
package granary

import (
	"context"

	"github.com/segmentio/kafka-go"
)

func GrowOrdered(ctx context.Context, admin *kafka.Client) error {
	_, err := admin.CreatePartitions(ctx, &kafka.CreatePartitionsRequest{Topics: []kafka.TopicPartitionsConfig{{Name: "granary.ledger", Count: 24}}}) // want "repartition: \\Qadding partitions to \"granary.ledger\" moves existing keys, so new events can be read before older ones of the same key (the topic is order-sensitive by its name); stop the producers and drain the topic first, or move to a new topic\\E$"
	return err
}

func GrowUnordered(ctx context.Context, admin *kafka.Client) error {
	_, err := admin.CreatePartitions(ctx, &kafka.CreatePartitionsRequest{Topics: []kafka.TopicPartitionsConfig{{Name: "granary.sacks", Count: 24}}})
	return err
}
