// Package swamp has balancers about which nothing can be claimed.
package swamp

import (
	"context"
	"database/sql"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type directory struct{ db *sql.DB }

func (d directory) Balance(m kafka.Message, _ ...int) (partition int) {
	safe.Report(d.db.QueryRow("SELECT shard FROM tenants WHERE id = $1", m.Key).Scan(&partition))
	return partition
}

func LookedUp(ctx context.Context, db *sql.DB, line safe.Line) error {
	w := goodwriter.New("swamp.frogs")
	defer w.Close()
	w.Balancer = directory{db}
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

// Unused is wrong, but no producer installs it.
type Unused struct{}

func (Unused) Balance(m kafka.Message, partitions ...int) int { return len(m.Key) % len(partitions) }
