// An event that takes another's context takes its extensions.
package main

import (
	"context"

	"github.com/cloudevents/sdk-go/protocol/kafka_sarama/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	client := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "mere.orders"))))
	in := safe.Must(cloudevents.NewClientHTTP())
	safe.Report(in.StartReceiver(context.Background(), func(ctx context.Context, got cloudevents.Event) {
		event := cloudevents.NewEvent()
		event.Context = got.Context.Clone()
		safe.Report(client.Send(ctx, event))
	}))
}
