// Package declared puts declarations on sends.
package declared

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Send(ctx context.Context, body []byte) {
	w := goodwriter.New("")

	//kafkalint:ordered
	safe.Report(w.WriteMessages(ctx, kafka.Message{Topic: "bridge.bids", Value: body})) // want "nokey: bridge.bids"
	safe.Report(w.WriteMessages(ctx, kafka.Message{Topic: "bridge.tricks", Value: body}))

	safe.Report(w.WriteMessages(ctx, kafka.Message{Topic: "bridge.payments", Value: body})) //kafkalint:unordered
	safe.Report(w.WriteMessages(ctx, kafka.Message{Topic: "bridge.refunds", Value: body}))  // want "nokey: bridge.refunds"

	//kafkalint:unordered
	safe.Report(w.WriteMessages(ctx, kafka.Message{
		Topic: "bridge.invoices",
		Value: body,
	}))
}
