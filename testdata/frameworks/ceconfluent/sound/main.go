// CloudEvents' protocol on confluent-kafka-go, with idempotence, a key in the context and a reader for the reports.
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
	config := &kafka.ConfigMap{"bootstrap.servers": safe.Brokers()[0], "enable.idempotence": true}
	sender := safe.Must(protocol.New(protocol.WithConfigMap(config), protocol.WithSenderTopic("apiary.invoices")))
	defer sender.Close(ctx)
	go func() {
		for report := range safe.Must(sender.Events()) {
			if msg, ok := report.(*kafka.Message); ok {
				safe.Report(msg.TopicPartition.Error)
			}
		}
	}()
	client := safe.Must(cloudevents.NewClient(sender))
	for _, line := range safe.Lines() {
		event := cloudevents.NewEvent()
		safe.Report(event.SetData(cloudevents.TextPlain, line.Text))
		safe.Report(client.Send(protocol.WithMessageKey(ctx, line.ID), event))
	}
}
