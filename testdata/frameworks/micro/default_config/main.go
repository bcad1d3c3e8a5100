// The driver's default configuration can be replaced.
package main

import (
	"github.com/go-micro/plugins/v4/broker/kafka"
	"go-micro.dev/v4/broker"

	"example.com/framed/safe"
	"example.com/framed/safe/shopify"
)

func main() {
	kafka.DefaultBrokerConfig = shopify.Config()
	b := kafka.NewBroker(broker.Addrs(safe.Brokers()...))
	safe.Report(b.Connect())
	for _, line := range safe.Lines() {
		safe.Report(b.Publish("tent.pegs", &broker.Message{Body: []byte(line.Text)}))
	}
}
