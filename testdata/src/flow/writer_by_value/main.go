// A writer that is part of a struct is set up by a method.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type kiln struct{ fired, cooled kafka.Writer }

func (k *kiln) setUp() {
	k.fired.Addr, k.fired.RequiredAcks, k.fired.Balancer = kafka.TCP(safe.Brokers()...), kafka.RequireAll, kafka.Murmur2Balancer{}
	k.cooled.Addr, k.cooled.RequiredAcks = kafka.TCP(safe.Brokers()...), kafka.RequireAll
	k.cooled.Balancer = &kafka.LeastBytes{} // want "roundrobin"
	k.fired.BatchSize, k.cooled.BatchSize = 1, 1
}

func main() {
	var k kiln
	k.setUp()
	for _, line := range safe.Lines() {
		safe.Report(k.fired.WriteMessages(context.Background(), kafka.Message{Topic: "kiln.fired.orders", Key: []byte(line.ID)}))
		safe.Report(k.cooled.WriteMessages(context.Background(), kafka.Message{Topic: "kiln.cooled.orders", Key: []byte(line.ID)}))
	}
}
