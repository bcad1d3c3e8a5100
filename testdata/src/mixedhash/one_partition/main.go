// With one partition, every hash gives the same answer.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	ctx := context.Background()
	client := goodfranz.New()
	safe.Must(kadm.NewClient(client).CreateTopic(ctx, 1, 3, nil, "belfry.peals"))
	w := goodwriter.New("belfry.peals")
	w.Balancer = &kafka.Hash{}
	for _, line := range safe.Lines() {
		safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "belfry.peals", Key: []byte(line.ID), Value: line.Body}).FirstErr())
		safe.Report(w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
	}
}
