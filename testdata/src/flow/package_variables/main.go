// Producers and topics in package variables, set by initialisers, init, Setup and sync.OnceValue.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/flow/package_variables/global"
	"example.com/fixtures/src/safe"
)

func main() {
	global.Setup()
	ctx := context.Background()
	for _, line := range safe.Lines() {
		safe.Report(global.Early.WriteMessages(ctx, kafka.Message{Topic: global.Topic, Value: line.Body})) // want "nokey: museum.shop.orders"
		safe.Report(global.Late.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
		safe.Report(global.Lazy().WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
	}
}
