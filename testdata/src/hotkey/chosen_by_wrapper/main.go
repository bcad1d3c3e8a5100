// When a wrapper keys by something that it was given for another purpose, the wrapper is at fault and not its callers.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func byTopic(topic string) {
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: []byte(topic)}).FirstErr()) // want "hotkey"
}

func byKey(topic, key string) {
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: []byte(key)}).FirstErr())
}

func main() {
	for _, line := range safe.Lines() {
		byTopic("apiary.combs")
		byTopic("apiary.frames")
		byKey("apiary.queens", line.ID)
		byKey("apiary.drones", "apiary.drones") // want "hotkey"
	}
}
