// Package courier retries by itself, which only strict mode reports.
package courier

import (
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Deliver(ctx context.Context, line safe.Line) (err error) {
	client := goodfranz.New()
	defer client.Close()
	for attempt := 0; attempt < 3; attempt++ {
		if err = client.ProduceSync(ctx, &kgo.Record{Topic: "courier.shipments", Key: []byte(line.ID), Value: line.Body}).FirstErr(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}
