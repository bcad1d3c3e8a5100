// Watermill retries without idempotence by default, which the user can change.
package main

import (
	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/fixtures/src/safe"
)

func main() {
	publisher, err := kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: kafka.DefaultMarshaler{}}, nil) // want "idempotence: OverwriteSaramaConfig"
	if err != nil {
		panic(err)
	}
	defer publisher.Close()
	for _, line := range safe.Lines() {
		safe.Report(publisher.Publish("sluice.paddles", message.NewMessage(watermill.NewUUID(), line.Body)))
	}
}
