// The configuration travels in a context, under a key of the driver's own. One for the consumers does not count.
package main

import (
	"github.com/go-micro/plugins/v4/broker/kafka"
	"go-micro.dev/v4/broker"

	"example.com/framed/safe"
	"example.com/framed/safe/shopify"
)

func main() {
	faulty := kafka.NewBroker(broker.Addrs(safe.Brokers()...), kafka.ClusterConfig(shopify.Config())) // want "idempotence: fair.drums.*BrokerConfig"
	sound := kafka.NewBroker(broker.Addrs(safe.Brokers()...), kafka.BrokerConfig(shopify.Config()))
	safe.Report(faulty.Connect())
	safe.Report(sound.Connect())
	for _, line := range safe.Lines() {
		safe.Report(faulty.Publish("fair.drums", &broker.Message{Body: []byte(line.Text)}))
		safe.Report(sound.Publish("fair.cymbals", &broker.Message{Body: []byte(line.Text)}))
	}
}
