// Package bell reads, or fails to read, the result channels of Sarama's asynchronous producer.
package bell

import (
	"log"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func config(successes, failures bool) *sarama.Config {
	cfg := goodsarama.Config()
	cfg.Producer.Return.Successes = successes
	cfg.Producer.Return.Errors = failures
	return cfg
}

func ring(producer sarama.AsyncProducer, topic string, lines []safe.Line) {
	for _, line := range lines {
		producer.Input() <- &sarama.ProducerMessage{Topic: topic, Value: sarama.ByteEncoder(line.Body)}
	}
}

func logErrors(failures <-chan *sarama.ProducerError) {
	for err := range failures {
		log.Print(err)
	}
}

func ErrorsUnread(lines []safe.Line) {
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config(false, true))) // want "asyncerr"
	ring(producer, "bell.dings", lines)
}

func SuccessesUnread(lines []safe.Line) {
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config(true, true))) // want "asyncerr"
	go logErrors(producer.Errors())
	ring(producer, "bell.dongs", lines)
}

func ErrorsOff(lines []safe.Line) {
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config(false, false))) // want "asyncerr"
	ring(producer, "bell.chimes", lines)
}

func ErrorsRead(lines []safe.Line) {
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config(false, true)))
	go logErrors(producer.Errors())
	ring(producer, "bell.tolls", lines)
}

func BothRead(lines []safe.Line) {
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config(true, true)))
	go logErrors(producer.Errors())
	go func() {
		for range producer.Successes() {
		}
	}()
	ring(producer, "bell.knells", lines)
}
