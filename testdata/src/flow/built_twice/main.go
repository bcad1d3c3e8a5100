// One wrapper built several times is several producers, each with its own topic, settings and sends.
package main

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/flow/built_twice/feed"
	"example.com/fixtures/src/safe"
)

func main() {
	ctx := context.Background()
	orders := feed.New(feed.Config{Topic: "sushi.orders", Balancer: &kafka.Hash{}})
	plates := feed.New(feed.Config{Topic: "sushi.plates", Balancer: &kafka.LeastBytes{}})
	tables := feed.New(feed.Config{Topic: "sushi.tables", Balancer: &kafka.LeastBytes{}}) // want "roundrobin"
	for _, line := range safe.Lines() {
		safe.Report(errors.Join(
			orders.Send(ctx, []byte(line.ID), line.Body),
			orders.Send(ctx, nil, line.Body), // want "nokey: sushi.orders"
			plates.Send(ctx, nil, line.Body),
			tables.Send(ctx, []byte(line.ID), line.Body),
		))
	}
}
