// The result channels of a tracing wrapper still need reading.
package main

import (
	"log"

	"github.com/IBM/sarama"
	"github.com/dnwe/otelsarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	cfg := goodsarama.Config()
	cfg.Producer.Return.Successes = false
	unread := otelsarama.WrapAsyncProducer(cfg, safe.Must(sarama.NewAsyncProducer(safe.Brokers(), cfg))) // want "asyncerr"
	read := otelsarama.WrapAsyncProducer(cfg, safe.Must(sarama.NewAsyncProducer(safe.Brokers(), cfg)))
	go func() {
		for err := range read.Errors() {
			log.Print(err)
		}
	}()
	for _, line := range safe.Lines() {
		unread.Input() <- &sarama.ProducerMessage{Topic: "beaver.dams", Value: sarama.ByteEncoder(line.Body)}
		read.Input() <- &sarama.ProducerMessage{Topic: "beaver.lodges", Value: sarama.ByteEncoder(line.Body)}
	}
}
