// Package echo builds a producer for each message that it consumes.
package echo

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type Wasteful struct{}

func (Wasteful) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for in := range claim.Messages() {
		if err := reply(in.Value); err != nil {
			return err
		}
		session.MarkMessage(in, "")
	}
	return nil
}

func reply(body []byte) error {
	producer, err := connect()
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "echo.replies", Value: sarama.ByteEncoder(body)})
}

func connect() (sarama.SyncProducer, error) {
	return sarama.NewSyncProducer(safe.Brokers(), goodsarama.Config()) // want "shortlived"
}

type Thrifty struct{}

func (Thrifty) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	producer, err := sarama.NewSyncProducer(safe.Brokers(), goodsarama.Config())
	if err != nil {
		return err
	}
	defer producer.Close()
	for in := range claim.Messages() {
		safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "echo.answers", Value: sarama.ByteEncoder(in.Value)}))
		session.MarkMessage(in, "")
	}
	return nil
}
