package main

import (
	"log"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

func init() { producers["confluent"] = withConfluent }

func withConfluent(broker string, waves [][]string) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{
		"bootstrap.servers":        broker,
		"acks":                     1,
		"message.timeout.ms":       int(deadline.Milliseconds()),
		"retry.backoff.ms":         20,
		"reconnect.backoff.max.ms": 100,
	})
	if err != nil {
		return err
	}
	defer producer.Close()
	name := topic
	for _, wave := range waves {
		reports := make(chan kafka.Event, len(wave))
		for _, id := range wave {
			if err := producer.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &name}, Key: []byte(id)}, reports); err != nil {
				return err
			}
			pause()
		}
		for range wave {
			log.Print(<-reports)
		}
	}
	return nil
}
