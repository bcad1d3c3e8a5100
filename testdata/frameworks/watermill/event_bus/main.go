// The CQRS event bus asks the user's function for the topic.
package main

import (
	"context"

	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/components/cqrs"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

type Reserved struct{ Cabin string }

func main() {
	keyless := safe.Must(cqrs.NewEventBusWithConfig(mill.Publisher(kafka.DefaultMarshaler{}), cqrs.EventBusConfig{
		GeneratePublishTopic: func(cqrs.GenerateEventPublishTopicParams) (string, error) { return "liner.reservations", nil },
		Marshaler:            cqrs.JSONMarshaler{},
	}))
	keyed := safe.Must(cqrs.NewEventBusWithConfig(mill.Publisher(mill.ByEntity()), cqrs.EventBusConfig{
		GeneratePublishTopic: func(cqrs.GenerateEventPublishTopicParams) (string, error) { return "liner.bookings", nil },
		Marshaler:            cqrs.JSONMarshaler{},
		OnPublish: func(p cqrs.OnEventSendParams) error {
			p.Message.Metadata.Set("entity", p.Event.(Reserved).Cabin)
			return nil
		},
	}))
	for _, line := range safe.Lines() {
		safe.Report(keyless.Publish(context.Background(), Reserved{line.ID})) // want "nokey: liner.reservations.*NewWithPartitioningMarshaler"
		safe.Report(keyed.Publish(context.Background(), Reserved{line.ID}))
	}
}
