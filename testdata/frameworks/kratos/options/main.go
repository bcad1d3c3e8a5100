// The writer's settings travel in a context. A Key that is left out becomes an empty one, which this balancer hashes.
package main

import (
	"context"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/tx7do/kratos-transport/broker"
	"github.com/tx7do/kratos-transport/broker/kafka"

	"example.com/framed/safe"
)

func main() {
	settings := kafka.WriterConfig{Balancer: kafkago.Murmur2Balancer{}, RequiredAcks: kafkago.RequireAll, BatchSize: 1}
	b := kafka.NewBroker(broker.WithAddress(safe.Brokers()...), kafka.WithWriterConfig(settings))
	safe.Report(b.Init())
	safe.Report(b.Connect())
	defer b.Disconnect()
	for _, line := range safe.Lines() {
		safe.Report(b.Publish(context.Background(), "lido.bookings", &broker.Message{Key: line.ID, Body: []byte(line.Text)}))
		safe.Report(b.Publish(context.Background(), "lido.splashes", &broker.Message{Body: []byte(line.Text)})) // want "hotkey: lido.splashes.*empty"
	}
}
