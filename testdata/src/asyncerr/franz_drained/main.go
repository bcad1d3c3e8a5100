// Waiting until nothing is buffered does the work of Flush.
package main

import (
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func report(_ *kgo.Record, err error) { safe.Report(err) }

func main() {
	drained, dropped := safe.Must(kgo.NewClient(goodfranz.Seeds())), safe.Must(kgo.NewClient(goodfranz.Seeds()))
	for _, line := range safe.Lines() {
		drained.Produce(context.Background(), &kgo.Record{Topic: "sluice.upper", Value: line.Body}, report)
		dropped.Produce(context.Background(), &kgo.Record{Topic: "sluice.lower", Value: line.Body}, report)
	}
	for drained.BufferedProduceRecords() > 0 {
		time.Sleep(time.Millisecond)
	}
	drained.Close()
	dropped.Close() // want "asyncerr: nothing calls Flush"
}
