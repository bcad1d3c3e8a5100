// Package taxi shows that confluent always obeys Partition, whose zero value is partition 0.
package taxi

import (
	"time"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

var trips = "taxi.trips"

type Meter struct{ producer *kafka.Producer }

func NewMeter() *Meter { return &Meter{goodconfluent.New()} }

func (m *Meter) Omitted(line safe.Line) error {
	return m.producer.Produce(&kafka.Message{ // want "partition"
		TopicPartition: kafka.TopicPartition{Topic: &trips},
		Key:            []byte(line.ID),
		Value:          line.Body,
	}, nil)
}

func (m *Meter) OnlyTopicAssigned(line safe.Line) error {
	msg := &kafka.Message{Key: []byte(line.ID), Value: line.Body} // want "partition"
	msg.TopicPartition.Topic = &trips
	return m.producer.Produce(msg, nil)
}

func (m *Meter) BothAssigned(line safe.Line) error {
	msg := &kafka.Message{Key: []byte(line.ID), Value: line.Body}
	msg.TopicPartition.Topic = &trips
	msg.TopicPartition.Partition = kafka.PartitionAny
	return m.producer.Produce(msg, nil)
}

func (m *Meter) ChosenZero(body []byte) error {
	topic := "taxi.ranks"
	return m.producer.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic, Partition: 0}, Value: body}, nil)
}

func (m *Meter) Forwarded(consumer *kafka.Consumer) error {
	msg, err := consumer.ReadMessage(time.Second)
	if err != nil {
		return err
	}
	msg.TopicPartition.Topic = &trips
	return m.producer.Produce(msg, nil)
}
