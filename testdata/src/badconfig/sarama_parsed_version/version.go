// Package version gives Sarama's protocol version as text.
package version

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func Old() (sarama.SyncProducer, error) {
	config := goodsarama.Config()
	config.Version = safe.Must(sarama.ParseKafkaVersion("0.10.2.1")) // want "badconfig: Version"
	return sarama.NewSyncProducer(safe.Brokers(), config)
}

func Recent() (sarama.SyncProducer, error) {
	config := goodsarama.Config()
	config.Version = safe.Must(sarama.ParseKafkaVersion("3.6.0"))
	return sarama.NewSyncProducer(safe.Brokers(), config)
}
