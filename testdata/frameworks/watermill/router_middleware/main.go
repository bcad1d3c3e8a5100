// Middleware sets the metadata that the marshaler reads.
package main

import (
	"context"

	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

func main() {
	router := safe.Must(message.NewRouter(message.RouterConfig{}, watermill.NopLogger{}))
	router.AddMiddleware(func(next message.HandlerFunc) message.HandlerFunc {
		return func(in *message.Message) ([]*message.Message, error) {
			out, err := next(in)
			for _, m := range out {
				m.Metadata.Set("entity", in.Metadata.Get("entity"))
			}
			return out, err
		}
	})
	router.AddHandler("h", "wharf.in", mill.Subscriber("g"), "wharf.invoices", mill.Publisher(mill.ByEntity()), func(in *message.Message) ([]*message.Message, error) {
		return []*message.Message{message.NewMessage(watermill.NewUUID(), in.Payload)}, nil
	})
	safe.Report(router.Run(context.Background()))
}
