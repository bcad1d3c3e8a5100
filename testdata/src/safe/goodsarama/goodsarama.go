// Package goodsarama configures Sarama without fault.
package goodsarama

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
)

// Config returns an idempotent configuration that hashes as Java does.
func Config() *sarama.Config {
	cfg := sarama.NewConfig()
	cfg.Producer.Idempotent = true
	cfg.Producer.RequiredAcks = sarama.WaitForAll
	cfg.Producer.Partitioner = sarama.NewMurmur2Partitioner
	cfg.Producer.Return.Successes = true
	cfg.Net.MaxOpenRequests = 1
	return cfg
}

// New returns a synchronous producer with that configuration.
func New() sarama.SyncProducer {
	producer, err := sarama.NewSyncProducer(safe.Brokers(), Config())
	if err != nil {
		panic(err)
	}
	return producer
}

// Send sends msg and waits for the result.
func Send(producer sarama.SyncProducer, msg *sarama.ProducerMessage) error {
	_, _, err := producer.SendMessage(msg)
	return err
}
