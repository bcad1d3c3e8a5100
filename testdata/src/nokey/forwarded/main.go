// A mirror forwards what it reads, and commits a message that needs no key.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	ctx := context.Background()
	reader := kafka.NewReader(kafka.ReaderConfig{Brokers: safe.Brokers(), GroupID: "mirror", Topic: "mirror.in.orders"})
	w := goodwriter.New("")
	for {
		in, err := reader.FetchMessage(ctx)
		if err != nil {
			panic(err)
		}
		out := in
		out.Topic = "mirror.out.orders"
		safe.Report(w.WriteMessages(ctx, out))
		safe.Report(w.WriteMessages(ctx, kafka.Message{Topic: "mirror.out.payments", Key: in.Key, Value: in.Value}))
		safe.Report(w.WriteMessages(ctx, kafka.Message{Topic: "mirror.out.refunds", Headers: in.Headers, Value: in.Value})) // want "nokey: mirror.out.refunds"
		safe.Report(reader.CommitMessages(ctx, kafka.Message{Topic: "mirror.in.orders", Partition: in.Partition, Offset: in.Offset}))
	}
}
