// Watermill retries without idempotence: a fault wholly inside that module, so not reported here.
package main

import (
	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/fixtures/src/safe"
)

func main() {
	publisher, err := kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: kafka.DefaultMarshaler{}}, nil)
	if err != nil {
		panic(err)
	}
	defer publisher.Close()
	for _, line := range safe.Lines() {
		safe.Report(publisher.Publish("sluice.paddles", message.NewMessage(watermill.NewUUID(), line.Body)))
	}
}
