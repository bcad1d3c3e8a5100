// Package cloakroom picks a partition that its writer ignores.
package cloakroom

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Picked(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("cloakroom.coats")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Partition: 2}) // want "partition: \\QPartition is set on the message for \"cloakroom.coats\", but kafka.Murmur2Balancer ignores it and chooses another; remove it, or use a Balancer that returns it\\E$"
}

func Hashed(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("cloakroom.hats")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
