// The sends pass through a package of the wrapper's module that imports no client.
package main

import (
	"context"

	"example.com/fixtures/src/safe"
	"example.com/platform/events"
	"example.com/platform/events/overkafka"
)

func main() {
	ctx := context.Background()
	bus := events.NewBus(overkafka.New(safe.Brokers()))
	for _, line := range safe.Lines() {
		safe.Report(bus.Raise(ctx, "belfry.orders", line.Body))            // want "nokey: belfry.orders"
		safe.Report(bus.RaiseFor(ctx, "belfry.ropes", "tenor", line.Body)) // want "hotkey: belfry.ropes"
		safe.Report(bus.RaiseFor(ctx, "belfry.refunds", line.ID, line.Body))
		safe.Report(bus.Raise(ctx, "belfry.chimes", line.Body))
	}
}
