package main

import (
	"context"
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
)

func compactRollers(ctx context.Context) {
	admin := safe.Must(kafka.NewAdminClient(&kafka.ConfigMap{"bootstrap.servers": os.Getenv("KAFKA_BROKERS")}))
	defer admin.Close()
	safe.Must(admin.AlterConfigs(ctx, []kafka.ConfigResource{
		{Type: kafka.ResourceTopic, Name: "press.rollers", Config: []kafka.ConfigEntry{{Name: "cleanup.policy", Value: "compact"}}},
	}))
}
