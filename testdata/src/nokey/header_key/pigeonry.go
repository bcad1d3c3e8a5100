// Package pigeonry is given keys that only name headers.
package pigeonry

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

type Header struct{ Key, Text string }

type Note struct{ Key, Text string }

func Ring(ctx context.Context, h Header) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "pigeonry.rings", Headers: []kafka.Header{{Key: h.Key, Value: []byte(h.Text)}}})
}

func Fly(ctx context.Context, n Note) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "pigeonry.notes", Value: []byte(n.Text)}) // want "nokey: Note.Key"
}
