// Package stamp makes a writer for each message, or one for all.
package stamp

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Each(ctx context.Context) {
	for _, line := range safe.Lines() {
		w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "stamp.letters", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, BatchSize: 1} // want "shortlived: \\Qproducer for \"stamp.letters\" is made anew in each pass of the loop at stamp.go:14, so each message is sent in a batch of its own, and neither order nor idempotence spans two of them; make it once at start-up and share it\\E$"
		safe.Report(w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID)}))
		safe.Report(w.Close())
	}
}

func All(ctx context.Context) {
	w := goodwriter.New("stamp.cards")
	for _, line := range safe.Lines() {
		safe.Report(w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID)}))
	}
	safe.Report(w.Close())
}
