// A wrapper that makes the key up is at fault itself, although its callers name the topics.
package main

import (
	"context"
	"crypto/rand"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

func scatter(topic string, line safe.Line) {
	msg := kafka.Message{Topic: topic, Key: []byte(rand.Text()), Value: line.Body} // want "nokey: cooper.orders.*set Key to the order's ID"
	safe.Report(writer.WriteMessages(context.Background(), msg))
}

func gather(topic string, line safe.Line) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: []byte(line.ID), Value: line.Body}))
}

func main() {
	for _, line := range safe.Lines() {
		scatter("cooper.orders", line)
		scatter("cooper.refunds", line)
		gather("cooper.invoices", line)
	}
}
