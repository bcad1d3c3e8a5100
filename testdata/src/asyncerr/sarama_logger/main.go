// With Return.Errors off, failures reach the logger that the program gave Sarama.
package main

import (
	"log"
	"os"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	sarama.Logger = log.New(os.Stderr, "kafka: ", log.LstdFlags)
	cfg := goodsarama.Config()
	cfg.Producer.Return.Successes, cfg.Producer.Return.Errors = false, false
	producer, err := sarama.NewAsyncProducer(safe.Brokers(), cfg)
	if err != nil {
		panic(err)
	}
	defer producer.AsyncClose()
	for _, line := range safe.Lines() {
		producer.Input() <- &sarama.ProducerMessage{Topic: "gazette.pages", Value: sarama.ByteEncoder(line.Body)}
	}
}
