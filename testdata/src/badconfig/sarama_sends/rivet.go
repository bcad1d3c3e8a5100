// Package rivet has Sarama transactions and messages that fail.
package rivet

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func NotIdempotent(body sarama.Encoder) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Transaction.ID = "rivet-1" // want "badconfig"
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	return errors.Join(producer.BeginTxn(), goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "rivet.heads", Value: body}), producer.CommitTxn())
}

func NeverBegun(body sarama.Encoder) error {
	cfg := goodsarama.Config()
	cfg.Producer.Transaction.ID = "rivet-2" // want "badconfig"
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "rivet.shanks", Value: body})
}

func Begun(body sarama.Encoder) error {
	cfg := goodsarama.Config()
	cfg.Producer.Transaction.ID = "rivet-3"
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	return errors.Join(producer.BeginTxn(), goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "rivet.tails", Value: body}), producer.CommitTxn())
}

func NoTopic(body sarama.Encoder) error {
	return goodsarama.Send(goodsarama.New(), &sarama.ProducerMessage{Value: body}) // want "badconfig"
}

func TopicAssigned(body sarama.Encoder) error {
	msg := &sarama.ProducerMessage{Value: body}
	msg.Topic = "rivet.plates"
	return goodsarama.Send(goodsarama.New(), msg)
}
