// Package signpost names a topic twice, or once.
package signpost

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Twice(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("signpost.north")
	return w.WriteMessages(ctx, kafka.Message{Topic: "signpost.north", Key: []byte(line.ID)}) // want "badconfig: \\QTopic is set on both the Writer and the message, so every write fails; set it on only one of them\\E$"
}

func Once(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("signpost.south")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
