// Each handler of one router is judged with its own publisher and topic.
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
	in, keyless, keyed := mill.Subscriber("pier"), mill.Publisher(kafka.DefaultMarshaler{}), mill.Publisher(mill.ByEntity())
	router.AddHandler("fees", "pier.moorings", in, "pier.invoices", keyed, bill)
	router.AddHandler("gulls", "pier.nets", in, "pier.gulls", keyless, bill)
	router.AddHandler("claims", "pier.storms", in, "pier.refunds", keyless, bill) // want "nokey: pier.refunds"
	safe.Report(router.Run(context.Background()))
}
