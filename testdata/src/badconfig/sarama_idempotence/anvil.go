// Package anvil breaks each prerequisite of Sarama's idempotence.
package anvil

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func strike(cfg *sarama.Config, body []byte) error {
	cfg.Producer.Partitioner = sarama.NewMurmur2Partitioner
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg)
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "anvil.blows", Value: sarama.ByteEncoder(body)})
}

func Alone(body []byte) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Idempotent = true // want "badconfig"
	return strike(cfg, body)
}

func LeaderAck(body []byte) error {
	cfg := goodsarama.Config()
	cfg.Producer.RequiredAcks = sarama.WaitForLocal // want "badconfig"
	return strike(cfg, body)
}

func OpenRequests(body []byte) error {
	cfg := goodsarama.Config()
	cfg.Net.MaxOpenRequests = 5 // want "badconfig"
	return strike(cfg, body)
}

func NoRetries(body []byte) error {
	cfg := goodsarama.Config()
	cfg.Producer.Retry.Max = 0 // want "badconfig"
	return strike(cfg, body)
}

func OldProtocol(body []byte) error {
	cfg := goodsarama.Config()
	cfg.Version = sarama.V0_10_2_0 // want "badconfig"
	return strike(cfg, body)
}

func OldestThatWorks(body []byte) error {
	cfg := goodsarama.Config()
	cfg.Version = sarama.V0_11_0_0
	return strike(cfg, body)
}

func ParsedProtocol(version string, body []byte) error {
	cfg := goodsarama.Config()
	cfg.Version = safe.Must(sarama.ParseKafkaVersion(version))
	return strike(cfg, body)
}

// Together sets the prerequisites under the same condition as idempotence.
func Together(exactlyOnce bool, body []byte) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = 0
	if exactlyOnce {
		cfg.Producer.Idempotent = true
		cfg.Producer.Retry.Max = 5
		cfg.Producer.RequiredAcks = sarama.WaitForAll
		cfg.Net.MaxOpenRequests = 1
	}
	return strike(cfg, body)
}
