package consumers

import (
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

func Confluent() error {
	consumer, err := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "readers", "partition.assignment.strategy": "roundrobin"})
	if err != nil {
		return err
	}
	defer consumer.Close()
	topic := "readers.invoices"
	return consumer.Assign([]kafka.TopicPartition{{Topic: &topic}, {Topic: &topic, Partition: 1}})
}

func ConfluentAdmin() (*kafka.AdminClient, error) {
	return kafka.NewAdminClient(&kafka.ConfigMap{"bootstrap.servers": os.Getenv("KAFKA_BROKERS"), "retries": 5})
}
