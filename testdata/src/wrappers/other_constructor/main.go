// Another constructor of the same type is a way to change the balancer. None asks for acknowledgements.
package main

import (
	"context"

	"example.com/fixtures/src/safe"
	"example.com/platform/twoways"
)

func main() {
	ctx := context.Background()
	spread := twoways.New(safe.Brokers()) // want "roundrobin: through NewHashed of example.com/platform/twoways$"
	hashed := twoways.NewHashed(safe.Brokers())
	ordered := twoways.NewHashed(safe.Brokers()) // want "acks: fork.orders.*offers no setting"
	for _, line := range safe.Lines() {
		safe.Report(spread.Send(ctx, "fork.tines", line.ID))
		safe.Report(hashed.Send(ctx, "fork.handles", line.ID))
		safe.Report(ordered.Send(ctx, "fork.orders", line.ID))
	}
}
