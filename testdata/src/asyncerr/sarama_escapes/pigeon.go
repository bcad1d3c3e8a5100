// Package pigeon lets producers escape to code that may read their results.
package pigeon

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

func Returned(body []byte) (sarama.AsyncProducer, error) {
	producer, err := sarama.NewAsyncProducer(safe.Brokers(), config())
	if err != nil {
		return nil, err
	}
	producer.Input() <- &sarama.ProducerMessage{Topic: "pigeon.rings", Value: sarama.ByteEncoder(body)}
	return producer, nil
}

func Handed(watch func(sarama.AsyncProducer), body []byte) {
	producer := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config()))
	watch(producer)
	producer.Input() <- &sarama.ProducerMessage{Topic: "pigeon.races", Value: sarama.ByteEncoder(body)}
}

// Loft offers its failures to its user.
type Loft struct{ producer sarama.AsyncProducer }

func NewLoft() *Loft { return &Loft{safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config()))} }

func (l *Loft) Failures() <-chan *sarama.ProducerError { return l.producer.Errors() }

func (l *Loft) Release(body []byte) {
	l.producer.Input() <- &sarama.ProducerMessage{Topic: "pigeon.lofts", Value: sarama.ByteEncoder(body)}
}

// Coop keeps its producer to itself, and never reads it.
type Coop struct{ producer sarama.AsyncProducer }

func NewCoop() *Coop {
	return &Coop{safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config()))} // want "asyncerr"
}

func (c *Coop) Release(body []byte) {
	c.producer.Input() <- &sarama.ProducerMessage{Topic: "pigeon.coops", Value: sarama.ByteEncoder(body)}
}
