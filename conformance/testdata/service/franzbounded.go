package main

import (
	"context"
	"log"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

func init() { producers["franzbounded"] = withFranzAndDeadline }

func withFranzAndDeadline(broker string, waves [][]string) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(broker), kgo.DisableIdempotentWrite(), kgo.MetadataMinAge(20*time.Millisecond))
	if err != nil {
		return err
	}
	defer client.Close()
	for _, wave := range waves {
		var records []*kgo.Record
		for _, id := range wave {
			records = append(records, &kgo.Record{Topic: topic, Key: []byte(id)})
		}
		ctx, cancel := context.WithTimeout(context.Background(), deadline)
		log.Print(client.ProduceSync(ctx, records...).FirstErr())
		cancel()
	}
	return nil
}
