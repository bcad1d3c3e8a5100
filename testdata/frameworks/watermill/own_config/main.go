// A fault that the user writes into the configuration stays where they wrote it.
package main

import (
	"github.com/IBM/sarama"
	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

func main() {
	hasty := kafka.DefaultSaramaSyncPublisherConfig()
	hasty.Producer.Retry.Max = 0
	hasty.Producer.RequiredAcks = sarama.NoResponse              // want "acks: tram.payments"
	hasty.Producer.Partitioner = sarama.NewRoundRobinPartitioner // want "roundrobin"
	faulty := safe.Must(kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: mill.ByEntity(), OverwriteSaramaConfig: hasty}, nil))

	careful := kafka.DefaultSaramaSyncPublisherConfig()
	careful.Producer.Idempotent = true
	careful.Producer.RequiredAcks = sarama.WaitForAll
	careful.Net.MaxOpenRequests = 1
	sound := safe.Must(kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: mill.ByEntity(), OverwriteSaramaConfig: careful}, nil))

	for _, line := range safe.Lines() {
		msg := message.NewMessage(watermill.NewUUID(), []byte(line.Text))
		msg.Metadata.Set("entity", line.ID)
		safe.Report(faulty.Publish("tram.payments", msg))
		safe.Report(sound.Publish("tram.refunds", msg))
	}
}
