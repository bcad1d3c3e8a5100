// Two stages of a life are no evidence on a nameless topic that the command never sets up: another may know the name.
package main

import (
	"context"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Restock(where string) {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: where, RequiredAcks: kafka.RequireAll, BatchSize: 1}
	safe.Report(w.WriteMessages(context.Background(), kafka.Message{Value: []byte("cheese.created")}))
	safe.Report(w.WriteMessages(context.Background(), kafka.Message{Value: []byte("cheese.deleted")}))
}

type churn struct{ writer *kafka.Writer }

func (c *churn) announce(what string) {
	safe.Report(c.writer.WriteMessages(context.Background(), kafka.Message{Value: []byte(what)})) // want "nokey: butter.created.* and .*butter.deleted"
}

func main() {
	c := &churn{goodwriter.New(os.Args[1])}
	c.announce("butter.created")
	c.announce("butter.deleted")
}
