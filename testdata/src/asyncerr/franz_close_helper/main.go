// A helper closes whatever it is given.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
)

func shut(all ...interface{ Close() }) {
	for _, one := range all {
		one.Close() // want "asyncerr: Flush"
	}
}

func main() {
	client := safe.Must(kgo.NewClient())
	for _, line := range safe.Lines() {
		client.Produce(context.Background(), &kgo.Record{Topic: "cannery.tins", Key: []byte(line.ID)}, func(_ *kgo.Record, err error) { safe.Report(err) })
	}
	shut(client)
}
