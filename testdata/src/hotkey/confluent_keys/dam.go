// Package dam sends constant and empty keys; confluent's default spreads the empty one.
package dam

import (
	"errors"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func Murmur2(body []byte) error {
	producer := goodconfluent.New()
	return errors.Join(
		goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("dam.levels"), Key: []byte("dam"), Value: body}), // want "hotkey"
		goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("dam.flows"), Key: []byte{}, Value: body}),       // want "hotkey"
	)
}

func Default(body []byte) error {
	producer := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"enable.idempotence": true}))
	defer producer.Close()
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("dam.spills"), Key: []byte{}, Value: body})
}

func ByHand(sluice int32, body []byte) error {
	topic := "dam.sluices"
	return goodconfluent.Send(goodconfluent.New(), &kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic, Partition: sluice}, Key: []byte("dam"), Value: body})
}
