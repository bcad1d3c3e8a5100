package main

import (
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func open() *kafka.Producer {
	return safe.Must(kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": os.Getenv("KAFKA_BROKERS"), "enable.idempotence": true})) // want "mixedhash: bazaar.stalls"
}

func send(producer *kafka.Producer, line safe.Line) error {
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To(stalls), Key: []byte(line.ID), Value: line.Body})
}
