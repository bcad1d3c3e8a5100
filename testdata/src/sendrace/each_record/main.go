// franz-go's EachRecord is a loop over the records. The partitions of a fetch have no order among them.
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
	for {
		fetches := client.PollFetches(context.Background())
		fetches.EachRecord(func(r *kgo.Record) {
			go forward("colliery.blasts", r) // want "sendrace: colliery.blasts"
			forward("colliery.shifts", r)
		})
		fetches.EachPartition(func(p kgo.FetchTopicPartition) {
			for _, r := range p.Records {
				go forward("colliery.loads", r) // want "sendrace: colliery.loads"
			}
		})
		fetches.EachPartition(func(p kgo.FetchTopicPartition) {
			go func() {
				for _, r := range p.Records {
					forward("colliery.trucks", r)
				}
				p.EachRecord(func(r *kgo.Record) { forward("colliery.drills", r) })
			}()
		})
	}
}
