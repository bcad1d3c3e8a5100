package live

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func Publish(ctx context.Context, line safe.Line) error {
	return client.ProduceSync(ctx, &kgo.Record{Topic: "regatta.boats", Key: []byte(line.ID), Value: line.Body}).FirstErr()
}
