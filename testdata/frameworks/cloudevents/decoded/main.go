// An event that is decoded may bring the extension with it.
package main

import (
	"context"
	"encoding/json"

	"github.com/cloudevents/sdk-go/protocol/kafka_sarama/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	client := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "loch.orders"))))
	for _, line := range safe.Lines() {
		event := cloudevents.NewEvent()
		safe.Report(json.Unmarshal([]byte(line.Text), &event))
		safe.Report(client.Send(context.Background(), event))
	}
}
