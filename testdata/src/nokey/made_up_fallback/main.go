// A wrapper that makes up a key when it is given none is at fault where it is given none.
package main

import (
	"context"

	"github.com/google/uuid"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func emit(key string) error {
	if key == "" {
		key = uuid.NewString()
	}
	return client.ProduceSync(context.Background(), &kgo.Record{Topic: "fair.tickets", Key: []byte(key)}).FirstErr()
}

func main() {
	for _, line := range safe.Lines() {
		safe.Report(emit(line.ID))
		safe.Report(emit("")) // want "nokey: fair.tickets"
	}
}
