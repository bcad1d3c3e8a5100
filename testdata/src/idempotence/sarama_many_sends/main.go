// One producer gets one finding, however many sends it has.
package main

import (
	"log"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
)

func main() {
	producer, err := sarama.NewAsyncProducer(safe.Brokers(), sarama.NewConfig()) // want "idempotence"
	if err != nil {
		panic(err)
	}
	defer producer.Close()
	go func() {
		for err := range producer.Errors() {
			log.Print(err)
		}
	}()
	for _, line := range safe.Lines() {
		key, value := sarama.StringEncoder(line.ID), sarama.ByteEncoder(line.Body)
		producer.Input() <- &sarama.ProducerMessage{Topic: "circus.bookings", Key: key, Value: value}
		producer.Input() <- &sarama.ProducerMessage{Topic: "circus.payments", Key: key, Value: value}
		producer.Input() <- &sarama.ProducerMessage{Topic: "circus.logs", Value: value}
	}
}
