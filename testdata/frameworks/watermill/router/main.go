// The router publishes what a handler returns, from a package that imports no client.
// It starts a goroutine for each message, but that is no race: the next comes only after an acknowledgement.
package main

import (
	"context"

	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

func bill(in *message.Message) ([]*message.Message, error) {
	out := message.NewMessage(watermill.NewUUID(), in.Payload)
	out.Metadata.Set("entity", in.Metadata.Get("vessel"))
	return []*message.Message{out}, nil
}

func main() {
	router := safe.Must(message.NewRouter(message.RouterConfig{}, watermill.NopLogger{}))
	arrivals := mill.Subscriber("dock")
	router.AddHandler("moorings", "dock.moorings", arrivals, "dock.invoices", mill.Publisher(kafka.DefaultMarshaler{}), bill) // want "nokey: dock.invoices.*NewWithPartitioningMarshaler"
	safe.Report(router.Run(context.Background()))
}
