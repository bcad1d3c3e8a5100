package main

import (
	"context"
	"log"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

func init() { producers["franz"] = withFranz }

func withFranz(broker string, waves [][]string) error {
	client, err := kgo.NewClient(
		kgo.SeedBrokers(broker),
		kgo.DisableIdempotentWrite(),
		kgo.RequiredAcks(kgo.LeaderAck()),
		kgo.MetadataMinAge(20*time.Millisecond),
		kgo.RetryBackoffFn(func(int) time.Duration { return 20 * time.Millisecond }),
	)
	if err != nil {
		return err
	}
	defer client.Close()
	for _, wave := range waves {
		for _, id := range wave {
			client.Produce(context.Background(), &kgo.Record{Topic: topic, Key: []byte(id)}, func(_ *kgo.Record, err error) {
				if err != nil {
					log.Print(err)
				}
			})
			pause()
		}
		if err := client.Flush(context.Background()); err != nil {
			return err
		}
	}
	return nil
}
