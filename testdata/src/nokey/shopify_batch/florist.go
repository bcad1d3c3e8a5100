// Package florist builds a batch by index, on Sarama's former import path.
package florist

import (
	"github.com/Shopify/sarama"

	"example.com/fixtures/src/safe"
)

type Shop struct{ producer sarama.SyncProducer }

func Open() (*Shop, error) {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = 0
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg)
	return &Shop{producer: producer}, err
}

func (s *Shop) Orders(lines []safe.Line) error {
	batch := make([]*sarama.ProducerMessage, len(lines))
	for i, line := range lines {
		batch[i] = &sarama.ProducerMessage{Topic: "florist.orders", Value: sarama.ByteEncoder(line.Body)} // want "nokey: florist.orders"
	}
	return s.producer.SendMessages(batch)
}

func (s *Shop) Refunds(lines []safe.Line) error {
	batch := make([]*sarama.ProducerMessage, len(lines))
	for i, line := range lines {
		batch[i] = &sarama.ProducerMessage{Topic: "florist.refunds", Value: sarama.ByteEncoder(line.Body)}
		batch[i].Key = sarama.StringEncoder(line.ID)
	}
	return s.producer.SendMessages(batch)
}
