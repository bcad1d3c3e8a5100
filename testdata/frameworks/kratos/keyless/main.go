// To a balancer that does not hash an empty key, a Key that is left out is none.
package main

import (
	"context"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/tx7do/kratos-transport/broker"
	"github.com/tx7do/kratos-transport/broker/kafka"

	"example.com/framed/safe"
)

func main() {
	settings := kafka.WriterConfig{Balancer: kafkago.CRC32Balancer{}, RequiredAcks: kafkago.RequireAll, BatchSize: 1}
	b := kafka.NewBroker(broker.WithAddress(safe.Brokers()...), kafka.WithWriterConfig(settings))
	safe.Report(b.Init())
	safe.Report(b.Connect())
	defer b.Disconnect()
	for _, line := range safe.Lines() {
		safe.Report(b.Publish(context.Background(), "sauna.bookings", &broker.Message{Key: line.ID, Body: []byte(line.Text)}))
		safe.Report(b.Publish(context.Background(), "sauna.refunds", &broker.Message{Body: []byte(line.Text)})) // want "nokey: set the message's Key to the refund's ID$"
	}
}
