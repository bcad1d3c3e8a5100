// Messages reach the producer through a channel that a goroutine drains.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type queue struct {
	records chan *kgo.Record
	client  *kgo.Client
}

func (q *queue) run(ctx context.Context) {
	for {
		select {
		case record := <-q.records:
			safe.Report(q.client.ProduceSync(ctx, record).FirstErr())
		case <-ctx.Done():
			return
		}
	}
}

func main() {
	q := &queue{records: make(chan *kgo.Record, 64), client: goodfranz.New()}
	go q.run(context.Background())
	for _, line := range safe.Lines() {
		q.records <- &kgo.Record{Topic: "deli.orders", Value: line.Body} // want "nokey: deli.orders"
		q.records <- &kgo.Record{Topic: "deli.payments", Key: []byte(line.ID), Value: line.Body}
		q.records <- &kgo.Record{Topic: "deli.slices", Value: line.Body}
	}
}
