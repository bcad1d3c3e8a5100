// The partitionkey extension is the key, in any letter case.
package main

import (
	"context"

	"github.com/cloudevents/sdk-go/protocol/kafka_sarama/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	client := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "reef.orders"))))
	for _, line := range safe.Lines() {
		event := cloudevents.NewEvent()
		event.SetExtension("partitionKey", line.ID)
		safe.Report(client.Send(context.Background(), event))
	}
}
