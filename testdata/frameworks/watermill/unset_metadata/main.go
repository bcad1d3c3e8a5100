// The partitioning marshaler turns an entry that nothing sets into an empty key, which Sarama hashes.
package main

import (
	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

func main() {
	misspelt := mill.Publisher(kafka.NewWithPartitioningMarshaler(func(_ string, msg *message.Message) (string, error) {
		return msg.Metadata.Get("bargeID"), nil
	}))
	sound := mill.Publisher(kafka.NewWithPartitioningMarshaler(func(_ string, msg *message.Message) (string, error) {
		return msg.Metadata.Get("barge"), nil
	}))
	for _, line := range safe.Lines() {
		msg := message.NewMessage(watermill.NewUUID(), []byte(line.Text))
		msg.Metadata.Set("barge", line.ID)
		safe.Report(misspelt.Publish("barge.cargoes", msg)) // want "hotkey: barge.cargoes.*empty"
		safe.Report(sound.Publish("barge.shipments", msg))
	}
}
