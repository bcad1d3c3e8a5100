// One of two commands that write a topic; only the standalone run sees both.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	client := goodfranz.New()
	for _, line := range safe.Lines() {
		safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: "rink.skaters", Key: []byte(line.ID), Value: line.Body}).FirstErr())
	}
}
