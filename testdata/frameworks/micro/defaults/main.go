// The broker makes its producer in Connect, and has no way to key a message.
package main

import (
	"github.com/go-micro/plugins/v4/broker/kafka"
	"go-micro.dev/v4/broker"

	"example.com/framed/safe"
)

func main() {
	b := kafka.NewBroker(broker.Addrs(safe.Brokers()...)) // want "idempotence: in the config given to kafka.BrokerConfig$" "nokey: circus.bookings.*go-micro offers no setting"
	safe.Report(b.Connect())
	defer b.Disconnect()
	for _, line := range safe.Lines() {
		safe.Report(b.Publish("circus.bookings", &broker.Message{Body: []byte(line.Text)}))
		safe.Report(b.Publish("circus.refunds", &broker.Message{Body: []byte(line.Text)}))
	}
}
