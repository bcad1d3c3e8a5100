// A delivery channel may be read by a function that has nothing else to do with Kafka.
package main

import (
	"log"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
)

func report(events <-chan kafka.Event) {
	for event := range events {
		log.Print(event)
	}
}

func main() {
	producer := goodconfluent.New()
	read, unread := make(chan kafka.Event, 16), make(chan kafka.Event, 16)
	go report(read)
	for _, line := range safe.Lines() {
		safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("mill.sacks"), Key: []byte(line.ID)}, read))
		safe.Report(producer.Produce(&kafka.Message{TopicPartition: goodconfluent.To("mill.stones"), Key: []byte(line.ID)}, unread)) // want "asyncerr"
	}
	producer.Flush(5000)
}
