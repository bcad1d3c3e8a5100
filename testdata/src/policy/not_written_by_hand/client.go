// Package client has faults only in its generated and test files.
package client

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Send(ctx context.Context, line safe.Line) error {
	return goodwriter.New("domino.orders").WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
