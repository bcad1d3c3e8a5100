// Package mill makes Watermill's publishers with sound settings, which leaves only their keys to judge.
package mill

import (
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

// Publisher returns one that makes its messages with marshaler.
func Publisher(marshaler kafka.Marshaler) *kafka.Publisher {
	return safe.Must(kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), Marshaler: marshaler, OverwriteSaramaConfig: ibm.Config()}, nil))
}

// ByEntity keys a message by its metadata entry "entity".
func ByEntity() kafka.Marshaler {
	return kafka.NewWithPartitioningMarshaler(func(_ string, msg *message.Message) (string, error) { return msg.Metadata.Get("entity"), nil })
}

// Subscriber returns one for a consumer group.
func Subscriber(group string) *kafka.Subscriber {
	return safe.Must(kafka.NewSubscriber(kafka.SubscriberConfig{Brokers: safe.Brokers(), Unmarshaler: kafka.DefaultMarshaler{}, ConsumerGroup: group}, nil))
}
