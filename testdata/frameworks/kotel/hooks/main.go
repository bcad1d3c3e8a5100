// Tracing hooks see each record, and leave its key as it is.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/plugin/kotel"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	tracing := kotel.NewKotel(kotel.WithTracer(kotel.NewTracer()), kotel.WithMeter(kotel.NewMeter()))
	client := safe.Must(kgo.NewClient(kgo.SeedBrokers(safe.Brokers()...), kgo.WithHooks(tracing.Hooks()...)))
	defer client.Close()
	for _, line := range safe.Lines() {
		safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "kite.orders"}).FirstErr()) // want "nokey: kite.orders.*set Key to"
		safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "kite.refunds", Key: []byte(line.ID)}).FirstErr())
	}
}
