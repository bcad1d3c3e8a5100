// Package loom has a Completion function that only counts, and one that looks at the error.
package loom

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

var woven int

func Weave(ctx context.Context) {
	addr := kafka.TCP(safe.Brokers()...)
	counting := &kafka.Writer{Addr: addr, Topic: "loom.warps", RequiredAcks: kafka.RequireAll, Async: true} // want "asyncerr"
	counting.Completion = func(msgs []kafka.Message, _ error) { woven += len(msgs) }
	watching := &kafka.Writer{Addr: addr, Topic: "loom.wefts", RequiredAcks: kafka.RequireAll, Async: true}
	watching.Completion = func(_ []kafka.Message, err error) { safe.Report(err) }
	safe.Report(counting.WriteMessages(ctx, kafka.Message{}))
	safe.Report(watching.WriteMessages(ctx, kafka.Message{}))
}
