package sealed

import "github.com/confluentinc/confluent-kafka-go/v2/kafka"

type Confluent struct{ producer *kafka.Producer }

func NewConfluent(brokers string) (*Confluent, error) {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": brokers, "partitioner": "random"}) // want "idempotence" "roundrobin"
	if err != nil {
		return nil, err
	}
	return &Confluent{producer}, nil
}

func (c *Confluent) Send(topic, key string) error {
	done := make(chan kafka.Event, 1)
	to := kafka.TopicPartition{Topic: &topic, Partition: kafka.PartitionAny}
	if err := c.producer.Produce(&kafka.Message{TopicPartition: to, Key: []byte(key)}, done); err != nil {
		return err
	}
	return (<-done).(*kafka.Message).TopicPartition.Error
}
