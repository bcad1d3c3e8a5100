// Package relay reads its topics from a table, so only the sender's name is evidence.
package relay

import (
	"context"
	"database/sql"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type row struct {
	Destination string
	Payload     []byte
}

func next(rows *sql.Rows) (r row) {
	safe.Report(rows.Scan(&r.Destination, &r.Payload))
	return r
}

var writer = goodwriter.New("")

type OutboxPoller struct{}

func (OutboxPoller) Poll(ctx context.Context, rows *sql.Rows) error {
	r := next(rows)
	return writer.WriteMessages(ctx, kafka.Message{Topic: r.Destination, Value: r.Payload}) // want "nokey"
}

// Announce has a topic that is known, and not order-sensitive.
func (OutboxPoller) Announce(ctx context.Context, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "relay.announcements", Value: body})
}

func AdvanceSaga(ctx context.Context, rows *sql.Rows) error {
	r := next(rows)
	return writer.WriteMessages(ctx, kafka.Message{Topic: r.Destination, Value: r.Payload}) // want "nokey"
}

func Replay(ctx context.Context, rows *sql.Rows) error {
	r := next(rows)
	return writer.WriteMessages(ctx, kafka.Message{Topic: r.Destination, Value: r.Payload})
}
