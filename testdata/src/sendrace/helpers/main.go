// A helper that starts a goroutine is reported where it is called. One that runs its function at once is harmless.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func forward(topic string, r *kgo.Record) {
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: r.Key, Value: r.Value}).FirstErr())
}

func main() {
	for _, r := range client.PollFetches(context.Background()).Records() {
		apart(func() { forward("tannery.hides", r) }) // want "sendrace: tannery.hides"
		guarded(func() { forward("tannery.vats", r) })
	}
}
