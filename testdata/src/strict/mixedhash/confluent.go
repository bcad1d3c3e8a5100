package hashes

import (
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func Confluent(line safe.Line) error {
	producer := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"enable.idempotence": true})) // want "mixedhash"
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("snow.men"), Key: []byte(line.ID), Value: line.Body})
}
