// The broker makes its writers in Publish, at several places. They spread by size and wait for nothing.
package main

import (
	"context"

	"github.com/tx7do/kratos-transport/broker"
	"github.com/tx7do/kratos-transport/broker/kafka"

	"example.com/framed/safe"
)

func main() {
	b := kafka.NewBroker(broker.WithAddress(safe.Brokers()...)) // want "acks: through kafka.WithWriterConfig, with a short BatchTimeout$" "roundrobin: LeastBytes.*through kafka.WithWriterConfig, with a short BatchTimeout$"
	safe.Report(b.Init())
	safe.Report(b.Connect())
	defer b.Disconnect()
	for _, line := range safe.Lines() {
		safe.Report(b.Publish(context.Background(), "rink.bookings", &broker.Message{Key: line.ID, Body: []byte(line.Text)}))
	}
}
