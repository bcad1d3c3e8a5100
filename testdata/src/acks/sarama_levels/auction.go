// Package auction varies Sarama's acknowledgements.
package auction

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func bid(topic string, acks sarama.RequiredAcks, line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = 0
	cfg.Producer.RequiredAcks = acks
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}

func Bid(line safe.Line) error {
	return errors.Join(
		bid("gavel.payments", sarama.NoResponse, line), // want "acks: gavel.payments"
		bid("gavel.invoices", sarama.WaitForLocal, line),
		bid("gavel.nods", sarama.NoResponse, line),
	)
}

// Sarama keeps the pointer, so a later write counts.
func Late(line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = 0
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	defer producer.Close()
	cfg.Producer.RequiredAcks = 0 // want "acks: gavel.refunds"
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "gavel.refunds", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}
