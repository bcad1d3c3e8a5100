// Package mirror copies what a client consumes to another topic.
package mirror

import (
	"context"
	"log"

	"github.com/twmb/franz-go/pkg/kgo"
)

func Run(ctx context.Context, client *kgo.Client, topic string, key []byte) {
	for ctx.Err() == nil {
		client.PollFetches(ctx).EachRecord(func(r *kgo.Record) {
			if err := client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: key, Value: r.Value}).FirstErr(); err != nil {
				log.Print(err)
			}
		})
	}
}
