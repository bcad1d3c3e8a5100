// A tracing module embeds the writer and has a WriteMessages of its own.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
	"example.com/platform/tracing"
)

func main() {
	ctx := context.Background()
	spread := tracing.WrapWriter(&kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "badger.setts", RequiredAcks: kafka.RequireAll, BatchSize: 1}) // want "roundrobin"
	hashed := tracing.WrapWriter(goodwriter.New("badger.orders"))
	for _, line := range safe.Lines() {
		safe.Report(spread.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
		safe.Report(hashed.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
		safe.Report(hashed.WriteMessages(ctx, kafka.Message{Value: line.Body})) // want "nokey: badger.orders"
	}
}
