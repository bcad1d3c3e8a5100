// A balancer can also be an option of Publish.
package main

import (
	"context"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/tx7do/kratos-transport/broker"
	"github.com/tx7do/kratos-transport/broker/kafka"

	"example.com/framed/safe"
)

func main() {
	b := kafka.NewBroker(broker.WithAddress(safe.Brokers()...), kafka.WithWriterConfig(kafka.WriterConfig{RequiredAcks: kafkago.RequireAll, BatchSize: 1}))
	safe.Report(b.Init())
	safe.Report(b.Connect())
	for _, line := range safe.Lines() {
		safe.Report(b.Publish(context.Background(), "spa.bookings", &broker.Message{Key: line.ID}, kafka.WithMurmur2Balancer(false)))
	}
}
