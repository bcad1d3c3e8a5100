// Package setkey sets a property if it is asked to.
package setkey

import "github.com/confluentinc/confluent-kafka-go/v2/kafka"

type Producer struct{ producer *kafka.Producer }

func New(brokers string, once bool) (*Producer, error) {
	conf := &kafka.ConfigMap{"bootstrap.servers": brokers}
	if once {
		if err := conf.SetKey("enable.idempotence", true); err != nil {
			return nil, err
		}
	}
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
