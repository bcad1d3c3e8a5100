// Package bellows builds synchronous producers, which need both kinds of result returned.
package bellows

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func blow(producer sarama.SyncProducer, body []byte) error {
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "bellows.logs", Value: sarama.ByteEncoder(body)})
}

func Default(body []byte) error {
	return blow(safe.Must(sarama.NewSyncProducer(safe.Brokers(), sarama.NewConfig())), body) // want "badconfig"
}

func NilConfig(body []byte) error {
	return blow(safe.Must(sarama.NewSyncProducer(safe.Brokers(), nil)), body)
}

func ErrorsOff(body []byte) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Return.Errors = false // want "badconfig"
	return blow(safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)), body)
}

func FromNilConfigClient(body []byte) error {
	client := safe.Must(sarama.NewClient(safe.Brokers(), nil))
	return blow(safe.Must(sarama.NewSyncProducerFromClient(client)), body) // want "badconfig"
}

func FromEditedClient(body []byte) error {
	client := safe.Must(sarama.NewClient(safe.Brokers(), nil))
	client.Config().Producer.Return.Successes = true
	return blow(safe.Must(sarama.NewSyncProducerFromClient(client)), body)
}

func Bare(body []byte) error {
	return blow(safe.Must(sarama.NewSyncProducer(safe.Brokers(), &sarama.Config{})), body) // want "badconfig"
}
