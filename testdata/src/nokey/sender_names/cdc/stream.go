// Package cdc is order-sensitive by its own name.
package cdc

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe/goodwriter"
)

func Emit(ctx context.Context, destination string, body []byte) error {
	w := goodwriter.New(destination)
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Value: body}) // want "nokey"
}
