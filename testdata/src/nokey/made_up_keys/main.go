// A position in a batch and random bytes say nothing of the entity; a buffer that is filled from its ID does.
package main

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	client := goodfranz.New()
	for i, line := range safe.Lines() {
		noise, id := make([]byte, 8), make([]byte, 8)
		safe.Must(rand.Read(noise))
		copy(id, line.ID)
		safe.Report(client.ProduceSync(context.Background(),
			&kgo.Record{Topic: "mint.orders", Key: fmt.Appendf(nil, "line-%d", i)}, // want "nokey: counter"
			&kgo.Record{Topic: "mint.refunds", Key: noise},                         // want "nokey: random"
			&kgo.Record{Topic: "mint.payments", Key: id},
		).FirstErr())
	}
}
