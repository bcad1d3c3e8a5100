// A function collects the results of its sends, and waits for them all.
package main

import (
	"context"
	"errors"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
)

func deliver(ctx context.Context, client *kgo.Client, lines []safe.Line) error {
	var done sync.WaitGroup
	var results []error
	for _, line := range lines {
		done.Add(1)
		client.Produce(ctx, &kgo.Record{Topic: "tannery.hides", Key: []byte(line.ID)}, func(_ *kgo.Record, err error) {
			results = append(results, err)
			done.Done()
		})
	}
	done.Wait()
	return errors.Join(results...)
}

func main() {
	client := safe.Must(kgo.NewClient())
	defer client.Close()
	safe.Report(deliver(context.Background(), client, safe.Lines()))
}
