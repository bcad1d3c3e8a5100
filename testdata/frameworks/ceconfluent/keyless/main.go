// CloudEvents' protocol on confluent-kafka-go keeps the user's properties, and sets no key.
package main

import (
	"context"

	protocol "github.com/cloudevents/sdk-go/protocol/kafka_confluent/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	config := &kafka.ConfigMap{"bootstrap.servers": safe.Brokers()[0]}
	sender := safe.Must(protocol.New(protocol.WithConfigMap(config), protocol.WithSenderTopic("apiary.orders"))) // want "idempotence"
	defer sender.Close(ctx)
	client := safe.Must(cloudevents.NewClient(sender))
	for _, line := range safe.Lines() {
		event := cloudevents.NewEvent()
		safe.Report(event.SetData(cloudevents.TextPlain, line.Text))
		safe.Report(client.Send(ctx, event)) // want "nokey: pass the order's ID with kafka_confluent.WithMessageKey$"
	}
}
