// A value lacks the methods that have a pointer receiver, so it gives no key.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

type refund struct{ customer string }

func (r *refund) Shard() string { return r.customer }

func byValue(event any) {
	m := kafka.Message{Topic: "haberdasher.refunds"} // want "nokey: haberdasher.refunds"
	if s, ok := event.(interface{ Shard() string }); ok {
		m.Key = []byte(s.Shard())
	}
	safe.Report(writer.WriteMessages(context.Background(), m))
}

func byPointer(event any) {
	m := kafka.Message{Topic: "haberdasher.payments"}
	if s, ok := event.(interface{ Shard() string }); ok {
		m.Key = []byte(s.Shard())
	}
	safe.Report(writer.WriteMessages(context.Background(), m))
}

func main() {
	id := safe.Lines()[0].ID
	byValue(refund{id})
	byPointer(&refund{id})
}
