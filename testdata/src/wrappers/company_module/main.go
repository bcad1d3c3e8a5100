// Through a wrapper in another module, the caller hears of what they contribute, and of what loses their ordered messages.
package main

import (
	"context"

	"example.com/fixtures/src/safe"
	"example.com/platform/bus"
)

func main() {
	ctx := context.Background()
	keyed, firehose := bus.NewKeyed(safe.Brokers()), bus.NewFirehose(safe.Brokers())
	for _, line := range safe.Lines() {
		safe.Report(keyed.Publish(ctx, "acme.orders", []byte(line.ID), line.Body))
		safe.Report(keyed.Publish(ctx, "acme.refunds", nil, line.Body))            // want "nokey: acme.refunds"
		safe.Report(keyed.Publish(ctx, "acme.anvils", []byte("anvil"), line.Body)) // want "hotkey"
		safe.Report(keyed.Publish(ctx, "acme.rockets", nil, line.Body))
		safe.Report(keyed.Charged(ctx, line.Body)) // want "nokey: platform.billing"

		safe.Report(firehose.Pour(ctx, "acme.puddles", nil, line.Body))
		safe.Report(firehose.Pour(ctx, "acme.magnets", []byte(line.ID), line.Body))
	}
}
