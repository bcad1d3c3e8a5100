// The CQRS command bus, with a topic for each command.
package main

import (
	"context"

	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/components/cqrs"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

type Debit struct{ Purse string }

func main() {
	keyless := safe.Must(cqrs.NewCommandBusWithConfig(mill.Publisher(kafka.DefaultMarshaler{}), cqrs.CommandBusConfig{
		GeneratePublishTopic: func(p cqrs.CommandBusGeneratePublishTopicParams) (string, error) {
			return "toll.wallets." + p.CommandName, nil
		},
		Marshaler: cqrs.JSONMarshaler{},
	}))
	keyed := safe.Must(cqrs.NewCommandBusWithConfig(mill.Publisher(mill.ByEntity()), cqrs.CommandBusConfig{
		GeneratePublishTopic: func(p cqrs.CommandBusGeneratePublishTopicParams) (string, error) {
			return "toll.ledger." + p.CommandName, nil
		},
		Marshaler: cqrs.JSONMarshaler{},
		OnSend: func(p cqrs.CommandBusOnSendParams) error {
			p.Message.Metadata.Set("entity", p.Command.(Debit).Purse)
			return nil
		},
	}))
	for _, line := range safe.Lines() {
		safe.Report(keyless.Send(context.Background(), Debit{line.ID})) // want "nokey: toll.wallets.*NewWithPartitioningMarshaler"
		safe.Report(keyed.Send(context.Background(), Debit{line.ID}))
	}
}
