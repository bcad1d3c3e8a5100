// Package vault is idempotent by its transactional ID alone.
package vault

import (
	"context"
	"errors"
	"os"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

type Vault struct{ producer *kafka.Producer }

func Open(ctx context.Context) (*Vault, error) {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": os.Getenv("KAFKA_BROKERS"), "transactional.id": "vault-" + os.Getenv("POD"), "retries": 10})
	if err != nil {
		return nil, err
	}
	go goodconfluent.Watch(producer)
	return &Vault{producer}, producer.InitTransactions(ctx)
}

func (v *Vault) Move(ctx context.Context, line safe.Line) error {
	if err := v.producer.BeginTransaction(); err != nil {
		return err
	}
	if err := v.producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("vault.transfers"), Key: []byte(line.ID), Value: line.Body}, nil); err != nil {
		return errors.Join(err, v.producer.AbortTransaction(ctx))
	}
	return v.producer.CommitTransaction(ctx)
}
