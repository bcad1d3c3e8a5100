// Package observatory varies Sarama's retries and idempotence.
package observatory

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func send(producer sarama.SyncProducer, topic string, line safe.Line) error {
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}

func NilConfig(line safe.Line) error {
	producer, err := sarama.NewSyncProducer(safe.Brokers(), nil) // want "idempotence"
	if err != nil {
		return err
	}
	return send(producer, "sky.comets", line)
}

// Neither acknowledgement by all nor a single open request prevents duplicates.
func Careful(line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.RequiredAcks = sarama.WaitForAll
	cfg.Net.MaxOpenRequests = 1
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg) // want "idempotence"
	if err != nil {
		return err
	}
	return send(producer, "sky.planets", line)
}

func Retries(line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = 10 // want "idempotence"
	return send(safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)), "sky.moons", line)
}

func TurnedOff(line safe.Line) error {
	cfg := goodsarama.Config()
	cfg.Producer.Idempotent = false // want "idempotence"
	return send(safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)), "sky.novae", line)
}

func NoRetries(line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = 0
	cfg.Metadata.Retry.Max = 10
	return send(safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)), "sky.quasars", line)
}

func RetriesUnknown(retries int, line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = retries
	return send(safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)), "sky.pulsars", line)
}

func ConfigUnknown(cfg *sarama.Config, line safe.Line) error {
	return send(safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)), "sky.nebulae", line)
}

func Idempotent(line safe.Line) error {
	cfg := goodsarama.Config()
	cfg.Producer.Retry.Max = 10
	return send(safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)), "sky.galaxies", line)
}
