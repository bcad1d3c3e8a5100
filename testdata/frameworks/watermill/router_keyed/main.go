// The twin of router.
package main

import (
	"context"

	"github.com/ThreeDotsLabs/watermill"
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
	router.AddHandler("moorings", "quay.moorings", mill.Subscriber("quay"), "quay.invoices", mill.Publisher(mill.ByEntity()), bill)
	safe.Report(router.Run(context.Background()))
}
