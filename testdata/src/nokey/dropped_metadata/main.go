// Watermill's default marshaler turns metadata into headers, and sets no key.
package main

import (
	"os"

	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	plain, keyed := connect(kafka.DefaultMarshaler{}), connect(kafka.NewWithPartitioningMarshaler(fromMetadata))
	safe.Report(plain.Publish("loom.warps", routed(os.Args[1])))
	safe.Report(plain.Publish("loom.wefts", labelled(os.Args[1])))
	b := bus{plain}
	dye(b, os.Args[1])
	trim(b, os.Args[1])
	safe.Report(keyed.Publish("loom.heddles", routed(os.Args[1])))
}

func connect(marshaler kafka.Marshaler) *kafka.Publisher {
	config := kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: marshaler, OverwriteSaramaConfig: goodsarama.Config()}
	publisher, err := kafka.NewPublisher(config, nil)
	if err != nil {
		panic(err)
	}
	return publisher
}

func fromMetadata(_ string, msg *message.Message) (string, error) {
	return msg.Metadata.Get("partition_key"), nil
}

func routed(bolt string) *message.Message {
	msg := message.NewMessage(watermill.NewUUID(), nil)
	msg.Metadata.Set("partition_key", bolt)
	return msg
}

func labelled(bolt string) *message.Message {
	msg := message.NewMessage(watermill.NewUUID(), nil)
	msg.Metadata.Set("bolt", bolt)
	return msg
}
