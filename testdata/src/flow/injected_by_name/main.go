// The container holds two writers that disagree, so nothing is known of the one that gets the keys.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"go.uber.org/dig"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type writers struct {
	dig.In
	Keyed  *kafka.Writer `name:"keyed"`
	Spread *kafka.Writer `name:"spread"`
}

func keyed() *kafka.Writer { return goodwriter.New("lab.samples") }

func spread() *kafka.Writer {
	return &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "lab.readings", Balancer: &kafka.LeastBytes{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1}
}

func main() {
	container := dig.New()
	safe.Report(container.Provide(keyed, dig.Name("keyed")))
	safe.Report(container.Provide(spread, dig.Name("spread")))
	safe.Report(container.Invoke(func(w writers) {
		for _, line := range safe.Lines() {
			safe.Report(w.Keyed.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID), Value: line.Body}))
			safe.Report(w.Spread.WriteMessages(context.Background(), kafka.Message{Value: line.Body}))
		}
	}))
}
