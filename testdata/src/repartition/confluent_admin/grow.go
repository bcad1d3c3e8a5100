// Package grow adds partitions with confluent-kafka-go.
package grow

import (
	"context"
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
)

//kafkalint:unordered
const exports = "tannery.order-exports"

func Grow(ctx context.Context) {
	admin := safe.Must(kafka.NewAdminClient(&kafka.ConfigMap{"bootstrap.servers": os.Getenv("KAFKA_BROKERS")}))
	defer admin.Close()
	safe.Must(admin.CreatePartitions(ctx, []kafka.PartitionsSpecification{{Topic: "tannery.orders", IncreaseTo: 24}})) // want "repartition: tannery.orders"
	safe.Must(admin.CreatePartitions(ctx, []kafka.PartitionsSpecification{{Topic: exports, IncreaseTo: 24}}))
}
