// Package rasp has confluent transactions and messages that fail.
package rasp

import (
	"context"
	"errors"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func file(ctx context.Context, body []byte, conf kafka.ConfigMap) error {
	producer, err := kafka.NewProducer(&conf)
	if err != nil {
		return err
	}
	defer producer.Close()
	return errors.Join(
		producer.InitTransactions(ctx),
		producer.BeginTransaction(),
		goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("rasp.strokes"), Value: body}),
		producer.CommitTransaction(ctx),
	)
}

func Transactions(ctx context.Context, body []byte) error {
	return errors.Join(
		file(ctx, body, kafka.ConfigMap{"transactional.id": "rasp", "enable.idempotence": false}),                                    // want "badconfig"
		file(ctx, body, kafka.ConfigMap{"transactional.id": "rasp", "acks": 1}),                                                      // want "badconfig"
		file(ctx, body, kafka.ConfigMap{"transactional.id": "rasp", "transaction.timeout.ms": 10_000, "message.timeout.ms": 20_000}), // want "badconfig"
		file(ctx, body, kafka.ConfigMap{"transactional.id": "rasp", "transaction.timeout.ms": 20_000, "message.timeout.ms": 10_000}),
		file(ctx, body, kafka.ConfigMap{"transactional.id": "rasp", "acks": "all"}),
	)
}

func NeverInitialised(body []byte) error {
	producer := safe.Must(kafka.NewProducer(&kafka.ConfigMap{"transactional.id": "rasp-2"})) // want "badconfig"
	defer producer.Close()
	return goodconfluent.Send(producer, &kafka.Message{TopicPartition: goodconfluent.To("rasp.filings"), Value: body})
}

func NoTopic(body []byte) error {
	return goodconfluent.Send(goodconfluent.New(), &kafka.Message{TopicPartition: kafka.TopicPartition{Partition: kafka.PartitionAny}, Value: body}) // want "badconfig"
}
