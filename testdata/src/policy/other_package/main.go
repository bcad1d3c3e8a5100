// Declarations and ignores work in packages that import no client, and on findings that main completes.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/policy/other_package/game"
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type publisher struct{ client *kgo.Client }

func (p publisher) Publish(topic string, key, body []byte) error {
	return p.client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: key, Value: body}).FirstErr()
}

func main() {
	events := publisher{goodfranz.New()}
	for _, line := range safe.Lines() {
		safe.Report(game.Play(events, line.Body))
	}
}
