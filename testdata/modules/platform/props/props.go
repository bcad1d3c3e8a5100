// Package props wraps confluent-kafka-go, and copies extra properties over its own.
package props

import "github.com/confluentinc/confluent-kafka-go/v2/kafka"

type Producer struct{ producer *kafka.Producer }

func New(brokers string, extra map[string]string) (*Producer, error) {
	conf := kafka.ConfigMap{"bootstrap.servers": brokers}
	for name, value := range extra {
		conf[name] = value
	}
	producer, err := kafka.NewProducer(&conf)
	if err != nil {
		return nil, err
	}
	return &Producer{producer}, nil
}

func NewAcked(brokers, acks string) (*Acked, error) {
	conf := &kafka.ConfigMap{"bootstrap.servers": brokers}
	if err := conf.SetKey("acks", acks); err != nil {
		return nil, err
	}
	producer, err := kafka.NewProducer(conf) // want "idempotence"
	if err != nil {
		return nil, err
	}
	return &Acked{Producer{producer}}, nil
}

// Acked lets its user choose the acknowledgements, and nothing else.
type Acked struct{ Producer }

func (p *Producer) Send(topic, key string) error {
	done := make(chan kafka.Event, 1)
	to := kafka.TopicPartition{Topic: &topic, Partition: kafka.PartitionAny}
	if err := p.producer.Produce(&kafka.Message{TopicPartition: to, Key: []byte(key)}, done); err != nil {
		return err
	}
	return (<-done).(*kafka.Message).TopicPartition.Error
}
