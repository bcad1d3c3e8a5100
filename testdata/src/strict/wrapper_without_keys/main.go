// Even in strict mode, a wrapper that cannot key a message is only reported for an order-sensitive topic.
package main

import (
	"context"

	"example.com/fixtures/src/safe"
	"example.com/platform/megaphone"
)

func main() {
	ordered := safe.Must(megaphone.New(safe.Brokers())) // want "nokey: offers no setting"
	unordered := safe.Must(megaphone.New(safe.Brokers()))
	safe.Report(ordered.Shout(context.Background(), "herald.orders", nil))
	safe.Report(unordered.Shout(context.Background(), "herald.fanfares", nil))
}
