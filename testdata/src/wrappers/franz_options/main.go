// The client's own options pass through the wrapper, and another of its methods takes a key.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/platform/stream"
)

func main() {
	ctx := context.Background()
	spread := safe.Must(stream.Open(safe.Brokers())) // want "roundrobin: through Open of example.com/platform/stream$"
	hashed := safe.Must(stream.Open(safe.Brokers(), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil))))
	for _, line := range safe.Lines() {
		safe.Report(spread.WriteKeyed(ctx, "brook.trout", line.ID, string(line.Body)))
		safe.Report(hashed.WriteKeyed(ctx, "brook.orders", line.ID, string(line.Body)))
		safe.Report(hashed.Write(ctx, "brook.refunds", string(line.Body))) // want "nokey: example.com/platform/stream takes in WriteKeyed$"
	}
}
