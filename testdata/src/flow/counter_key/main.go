// A key that is spelt from a loop's counter is new for each message, unless it wraps round.
package main

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	ctx, client := context.Background(), goodfranz.New()
	for i, line := range safe.Lines() {
		numbered := &kgo.Record{Topic: "turnstile.tickets.updated", Key: []byte(fmt.Sprintf("entry-%d", i)), Value: line.Body} // want "nokey: turnstile.tickets.updated"
		safe.Report(client.ProduceSync(ctx, numbered).FirstErr())
	}
	for i, line := range safe.Lines() {
		byGate := &kgo.Record{Topic: "turnstile.payments", Key: []byte(fmt.Sprintf("gate-%d", i%40)), Value: line.Body}
		safe.Report(client.ProduceSync(ctx, byGate).FirstErr())
	}
}
