// The default marshaler sets no key, and the default configuration retries. One change cures all of a publisher's sends.
package main

import (
	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

func main() {
	plain := safe.Must(kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: kafka.DefaultMarshaler{}}, nil)) // want "idempotence: retries by default.*in the config given as OverwriteSaramaConfig$"
	sound := mill.Publisher(mill.ByEntity())
	for _, line := range safe.Lines() {
		msg := message.NewMessage(watermill.NewUUID(), []byte(line.Text))
		msg.Metadata.Set("entity", line.ID)
		safe.Report(plain.Publish("ferry.horns", msg))
		safe.Report(plain.Publish("ferry.bookings", msg)) // want "nokey: ferry.bookings.*NewWithPartitioningMarshaler that returns the booking's ID$"
		safe.Report(plain.Publish("ferry.refunds", msg))
		safe.Report(sound.Publish("ferry.payments", msg))
	}
}
