// A hash that is declared on one producer holds for the other producers of its topics.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	ctx := context.Background()
	//kafkalint:hash fnv1a
	declared := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, BatchSize: 1}
	alike := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, BatchSize: 1}
	unlike := safe.Must(kgo.NewClient(goodfranz.Seeds())) // want "mixedhash: glazier.panes. with murmur2, but the topic is declared to use FNV-1a.*moves keys$"
	elsewhere := goodwriter.New("glazier.putty")
	for _, line := range safe.Lines() {
		safe.Report(declared.WriteMessages(ctx, kafka.Message{Topic: "glazier.panes", Key: []byte(line.ID)}))
		safe.Report(alike.WriteMessages(ctx, kafka.Message{Topic: "glazier.panes", Key: []byte(line.ID)}))
		safe.Report(unlike.ProduceSync(ctx, &kgo.Record{Topic: "glazier.panes", Key: []byte(line.ID)}).FirstErr())
		safe.Report(elsewhere.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID)}))
	}
}
