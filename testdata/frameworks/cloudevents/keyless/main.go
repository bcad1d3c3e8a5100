// Neither the context nor the event has a key, and another extension gives none.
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
	sender := safe.Must(kafka_sarama.NewSender(safe.Brokers(), sarama.NewConfig(), "zoo.tickets")) // want "idempotence"
	tickets := safe.Must(cloudevents.NewClient(sender))
	roars := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "zoo.roars"))))
	orders := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "zoo.orders"))))
	for _, line := range safe.Lines() {
		event := cloudevents.NewEvent()
		event.SetExtension("keeper", line.ID)
		safe.Report(event.SetData(cloudevents.TextPlain, line.Text))
		safe.Report(tickets.Send(context.Background(), event))
		safe.Report(roars.Send(context.Background(), event))
		safe.Report(orders.Send(context.Background(), event)) // want "nokey: zoo.orders.*partitionkey extension to the order's ID, or pass it with kafka_sarama.WithMessageKey$"
	}
}
