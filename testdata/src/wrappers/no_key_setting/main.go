// A wrapper that cannot key a message is reported once, at its constructor, if a topic needs a key.
package main

import (
	"context"

	"example.com/fixtures/src/safe"
	"example.com/platform/megaphone"
)

func main() {
	ctx := context.Background()
	ordered := safe.Must(megaphone.New(safe.Brokers())) // want "nokey: crier.orders.*platform/megaphone offers no setting"
	unordered := safe.Must(megaphone.New(safe.Brokers()))
	for _, line := range safe.Lines() {
		safe.Report(ordered.Shout(ctx, "crier.orders", line.Body))
		safe.Report(ordered.Shout(ctx, "crier.refunds", line.Body))
		safe.Report(unordered.Shout(ctx, "crier.oyez", line.Body))
	}
}
