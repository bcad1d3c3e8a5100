// Close returns the failures that nobody has read, so a short run may look at those instead.
package main

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func config() *sarama.Config {
	cfg := goodsarama.Config()
	cfg.Producer.Return.Successes = false
	return cfg
}

func checked() {
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config()))
	producer.Input() <- &sarama.ProducerMessage{Topic: "sundial.dawn"}
	safe.Report(producer.Close())
}

func unchecked() {
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config())) // want "asyncerr"
	producer.Input() <- &sarama.ProducerMessage{Topic: "sundial.dusk"}
	_ = producer.Close()
}

func main() {
	checked()
	unchecked()
}
