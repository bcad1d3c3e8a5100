// Package cellar uses a Sarama version whose retries can also reorder.
package cellar

import (
	"github.com/Shopify/sarama"

	"example.com/fixtures/src/safe"
)

func Defaults(line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg) // want "idempotence"
	if err != nil {
		return err
	}
	defer producer.Close()
	_, _, err = producer.SendMessage(&sarama.ProducerMessage{Topic: "cellar.casks", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
	return err
}

// The default protocol version of this release, 1.0, is new enough for idempotence.
func Idempotent(line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Idempotent, cfg.Producer.RequiredAcks, cfg.Net.MaxOpenRequests = true, sarama.WaitForAll, 1
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg)
	if err != nil {
		return err
	}
	defer producer.Close()
	_, _, err = producer.SendMessage(&sarama.ProducerMessage{Topic: "cellar.bottles", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
	return err
}
