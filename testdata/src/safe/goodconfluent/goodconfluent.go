// Package goodconfluent configures confluent-kafka-go without fault.
package goodconfluent

import (
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
)

// Config returns an idempotent configuration that hashes as Java does.
func Config() kafka.ConfigMap {
	return kafka.ConfigMap{
		"bootstrap.servers":  os.Getenv("KAFKA_BROKERS"),
		"enable.idempotence": true,
		"partitioner":        "murmur2_random",
	}
}

// New returns a producer with that configuration, whose reports are read.
func New() *kafka.Producer {
	conf := Config()
	producer, err := kafka.NewProducer(&conf)
	if err != nil {
		panic(err)
	}
	go Watch(producer)
	return producer
}

// Watch logs failed deliveries until the producer is closed.
func Watch(producer *kafka.Producer) {
	for event := range producer.Events() {
		if msg, ok := event.(*kafka.Message); ok {
			safe.Report(msg.TopicPartition.Error)
		}
	}
}

// To leaves the choice of partition to the partitioner.
func To(topic string) kafka.TopicPartition {
	return kafka.TopicPartition{Topic: &topic, Partition: kafka.PartitionAny}
}

// Send sends msg and waits for the result.
func Send(producer *kafka.Producer, msg *kafka.Message) error {
	done := make(chan kafka.Event, 1)
	if err := producer.Produce(msg, done); err != nil {
		return err
	}
	return (<-done).(*kafka.Message).TopicPartition.Error
}
