// Package quench uses a Sarama release whose default protocol version is too old for zstd.
package quench

import (
	"github.com/Shopify/sarama"

	"example.com/fixtures/src/safe"
)

func dip(cfg *sarama.Config, body []byte) error {
	cfg.Producer.Return.Successes = true
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg)
	if err != nil {
		return err
	}
	defer producer.Close()
	_, _, err = producer.SendMessage(&sarama.ProducerMessage{Topic: "quench.telemetry", Value: sarama.ByteEncoder(body)})
	return err
}

func Default(body []byte) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Compression = sarama.CompressionZSTD // want "badconfig"
	return dip(cfg, body)
}

func Raised(body []byte) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Compression = sarama.CompressionZSTD
	cfg.Version = sarama.MaxVersion
	return dip(cfg, body)
}
