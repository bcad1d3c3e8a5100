// An extension that is named at run time may be the key.
package main

import (
	"context"
	"os"

	"github.com/cloudevents/sdk-go/protocol/kafka_sarama/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	client := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "lagoon.orders"))))
	for _, line := range safe.Lines() {
		event := cloudevents.NewEvent()
		event.SetExtension(os.Getenv("EXTENSION"), line.ID)
		safe.Report(client.Send(context.Background(), event))
	}
}
