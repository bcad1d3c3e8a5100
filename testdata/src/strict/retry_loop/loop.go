// Package loop resends by itself, which no idempotence covers.
package loop

import (
	"context"
	"log"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Retry(ctx context.Context, line safe.Line) (err error) {
	client := goodfranz.New()
	record := &kgo.Record{Topic: "hail.stones", Key: []byte(line.ID), Value: line.Body}
	for attempt := range 3 {
		if err = client.ProduceSync(ctx, record).FirstErr(); err == nil { // want "idempotence"
			return nil
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}

// Each is a loop over messages, not over attempts.
func Each(ctx context.Context, lines []safe.Line) {
	client := goodfranz.New()
	for _, line := range lines {
		if err := client.ProduceSync(ctx, &kgo.Record{Topic: "hail.storms", Key: []byte(line.ID), Value: line.Body}).FirstErr(); err != nil {
			log.Print(err)
			continue
		}
	}
}
