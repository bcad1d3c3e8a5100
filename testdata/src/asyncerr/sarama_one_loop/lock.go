// Package lock sends and reads results in one loop.
package lock

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func open() sarama.AsyncProducer {
	producer, err := sarama.NewAsyncProducer(safe.Brokers(), goodsarama.Config())
	if err != nil {
		panic(err)
	}
	return producer
}

func Jammed(barges <-chan string) {
	producer := open()
	for {
		select {
		case barge := <-barges:
			producer.Input() <- &sarama.ProducerMessage{Topic: "lock.barges", Value: sarama.StringEncoder(barge)} // want "asyncerr: the only goroutine that reads Successes"
		case <-producer.Successes():
		case err := <-producer.Errors():
			safe.Report(err)
		}
	}
}

func Resending(barges <-chan string) {
	producer := open()
	go func() {
		for range producer.Successes() {
		}
	}()
	go func() {
		for failure := range producer.Errors() {
			producer.Input() <- failure.Msg // want "asyncerr: the only goroutine that reads Errors"
		}
	}()
	for barge := range barges {
		producer.Input() <- &sarama.ProducerMessage{Topic: "lock.tugs", Value: sarama.StringEncoder(barge)}
	}
}

func InStep(barges <-chan string) {
	producer := open()
	for barge := range barges {
		producer.Input() <- &sarama.ProducerMessage{Topic: "lock.punts", Value: sarama.StringEncoder(barge)}
		select {
		case <-producer.Successes():
		case err := <-producer.Errors():
			safe.Report(err)
		}
	}
}

func InOneSelect() {
	producer := open()
	for {
		select {
		case producer.Input() <- &sarama.ProducerMessage{Topic: "lock.rafts"}:
		case <-producer.Successes():
		case err := <-producer.Errors():
			safe.Report(err)
		}
	}
}
