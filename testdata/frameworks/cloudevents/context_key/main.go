// The key travels in the context of one call.
package main

import (
	"context"

	"github.com/IBM/sarama"
	"github.com/cloudevents/sdk-go/protocol/kafka_sarama/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	ctx := context.Background()
	client := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "aviary.orders"))))
	for _, line := range safe.Lines() {
		event := cloudevents.NewEvent()
		safe.Report(event.SetData(cloudevents.TextPlain, line.Text))
		safe.Report(client.Send(kafka_sarama.WithMessageKey(ctx, sarama.StringEncoder(line.ID)), event))
		safe.Report(client.Send(kafka_sarama.WithMessageKey(ctx, sarama.StringEncoder("finch")), event)) // want "hotkey"
		safe.Report(client.Send(ctx, event))                                                             // want "nokey: WithMessageKey"
	}
}
