// Package smelter varies confluent's retries and idempotence, in their several spellings.
package smelter

import (
	"errors"
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func pour(producer *kafka.Producer, topic string, line safe.Line) error {
	defer producer.Close()
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To(topic), Key: []byte(line.ID), Value: line.Body})
}

func open(conf *kafka.ConfigMap) *kafka.Producer {
	safe.Report(conf.SetKey("bootstrap.servers", os.Getenv("KAFKA_BROKERS")))
	return safe.Must(kafka.NewProducer(conf))
}

func Defaults(line safe.Line) error {
	conf := kafka.ConfigMap{"bootstrap.servers": os.Getenv("KAFKA_BROKERS"), "max.in.flight": 1}
	producer, err := kafka.NewProducer(&conf) // want "idempotence"
	if err != nil {
		return err
	}
	conf["enable.idempotence"] = true // too late: the map was consumed
	return pour(producer, "smelter.iron", line)
}

func Explicit(line safe.Line) error {
	return errors.Join(
		pour(open(&kafka.ConfigMap{"retries": 5}), "smelter.tin", line),                     // want "idempotence"
		pour(open(&kafka.ConfigMap{"message.send.max.retries": "5"}), "smelter.zinc", line), // want "idempotence"
		pour(open(&kafka.ConfigMap{"enable.idempotence": "false"}), "smelter.lead", line),   // want "idempotence"
	)
}

func Sound(line safe.Line) error {
	return errors.Join(
		pour(open(&kafka.ConfigMap{"retries": 0}), "smelter.gold", line),
		pour(open(&kafka.ConfigMap{"message.send.max.retries": "0"}), "smelter.silver", line),
		pour(open(&kafka.ConfigMap{"enable.idempotence": "TRUE", "retries": 5}), "smelter.copper", line),
		pour(open(&kafka.ConfigMap{"enable.idempotence": 1}), "smelter.nickel", line),
	)
}

func FromFile(properties map[string]string, line safe.Line) error {
	conf := kafka.ConfigMap{}
	for name, value := range properties {
		conf[name] = value
	}
	return pour(open(&conf), "smelter.cobalt", line)
}
