// Watermill's default marshaler sets no key.
package main

import (
	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	logger := watermill.NewStdLogger(false, false)
	keyless := safe.Must(kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: kafka.DefaultMarshaler{}, OverwriteSaramaConfig: goodsarama.Config()}, logger))
	byID := kafka.NewWithPartitioningMarshaler(func(_ string, msg *message.Message) (string, error) { return msg.Metadata.Get("id"), nil })
	keyed := safe.Must(kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: byID, OverwriteSaramaConfig: goodsarama.Config()}, logger))
	for _, line := range safe.Lines() {
		msg := message.NewMessage(watermill.NewUUID(), line.Body)
		msg.Metadata.Set("id", line.ID)
		safe.Report(keyless.Publish("weir.ripples", msg))
		safe.Report(keyless.Publish("weir.orders", msg)) // want "nokey: weir.orders"
		safe.Report(keyed.Publish("weir.payments", msg))
	}
}
