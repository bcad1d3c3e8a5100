// A producer made from a client, sent to through its input channel.
package main

import (
	"log"
	"time"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	client, err := sarama.NewClient(safe.Brokers(), goodsarama.Config())
	if err != nil {
		panic(err)
	}
	producer, err := sarama.NewAsyncProducerFromClient(client)
	if err != nil {
		panic(err)
	}
	defer producer.Close()
	go drain(producer)

	input := producer.Input()
	for _, line := range safe.Lines() {
		producer.Input() <- &sarama.ProducerMessage{Topic: "ferry.bookings", Value: sarama.ByteEncoder(line.Body)} // want "nokey: ferry.bookings"
		input <- &sarama.ProducerMessage{Topic: "ferry.payments", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)}

		msg := &sarama.ProducerMessage{Topic: "ferry.refunds", Value: sarama.ByteEncoder(line.Body)} // want "nokey: ferry.refunds"
		select {
		case input <- msg:
		case <-time.After(time.Second):
			log.Print("dropped")
		}
	}
}

func drain(producer sarama.AsyncProducer) {
	for {
		select {
		case err := <-producer.Errors():
			log.Print(err)
		case <-producer.Successes():
		}
	}
}
