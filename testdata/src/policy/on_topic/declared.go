// Package declared puts declarations on a topic's constant, variable and field.
package declared

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

const (
	//kafkalint:ordered
	moves = "go.moves"
	hints = "go.hints"

	exports = "go.order-exports" //kafkalint:unordered
	orders  = "go.orders"
)

// A declaration outranks a cancelling word.
//
//kafkalint:ordered
var audit = "go.audit-logs"

type Config struct {
	//kafkalint:ordered
	Destination string
	OrdersTopic string //kafkalint:unordered
	Other       string
}

func Send(ctx context.Context, cfg Config, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: moves, Value: body}, // want "nokey: go.moves"
		&kgo.Record{Topic: hints, Value: body},
		&kgo.Record{Topic: exports, Value: body},
		&kgo.Record{Topic: orders, Value: body},          // want "nokey: go.orders"
		&kgo.Record{Topic: audit, Value: body},           // want "nokey: go.audit-logs"
		&kgo.Record{Topic: cfg.Destination, Value: body}, // want "nokey"
		&kgo.Record{Topic: cfg.OrdersTopic, Value: body},
		&kgo.Record{Topic: cfg.Other, Value: body},
	).FirstErr()
}
