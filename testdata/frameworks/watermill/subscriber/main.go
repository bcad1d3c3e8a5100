// A program that only consumes has no producer.
package main

import (
	"context"
	"log"

	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill/message"

	"example.com/framed/safe"
	"example.com/framed/safe/mill"
)

func main() {
	router := safe.Must(message.NewRouter(message.RouterConfig{}, watermill.NopLogger{}))
	router.AddConsumerHandler("print", "buoy.orders", mill.Subscriber("buoy"), func(msg *message.Message) error {
		log.Print(msg.UUID)
		return nil
	})
	safe.Report(router.Run(context.Background()))
}
