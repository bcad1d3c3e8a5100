package main

import (
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/fixtures/src/safe"
)

// bus drops the keys of all its callers. The marshaler is the one fault, for them and for main.
type bus struct{ publisher *kafka.Publisher }

func (b bus) send(topic string, msg *message.Message) { safe.Report(b.publisher.Publish(topic, msg)) }

func dye(b bus, bolt string) {
	b.send("loom.dyes", routed(bolt)) // want "nokey: header partition_key"
}
