// Package entry puts a field of its settings in a literal of properties.
package entry

import "github.com/confluentinc/confluent-kafka-go/v2/kafka"

type Producer struct{ producer *kafka.Producer }

type Settings struct{ Once bool }

func New(brokers string, settings *Settings) (*Producer, error) {
	if settings == nil {
		settings = &Settings{Once: false}
	}
	conf := &kafka.ConfigMap{"bootstrap.servers": brokers, "enable.idempotence": settings.Once} // want "idempotence"
	producer, err := kafka.NewProducer(conf)
	return &Producer{producer}, err
}

func (p *Producer) Send(topic, key string) error {
	done := make(chan kafka.Event, 1)
	to := kafka.TopicPartition{Topic: &topic, Partition: kafka.PartitionAny}
	if err := p.producer.Produce(&kafka.Message{TopicPartition: to, Key: []byte(key)}, done); err != nil {
		return err
	}
	return (<-done).(*kafka.Message).TopicPartition.Error
}
