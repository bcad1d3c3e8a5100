// A key that starts as a constant is filled in by a helper.
package main

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func stamp(into []byte, id string) { copy(into, id) }

func show(key []byte) { log.Printf("%s", key) }

func main() {
	ctx, writer := context.Background(), goodwriter.New("")
	for _, line := range safe.Lines() {
		whole, part, fixed := []byte("00000000"), []byte("bale-0000"), []byte("bale")
		stamp(whole, line.ID)
		stamp(part[5:], line.ID)
		show(fixed)
		safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: "barn.hay", Key: whole}))
		safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: "barn.straw", Key: part}))
		safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: "barn.oats", Key: fixed})) // want "hotkey"
	}
}
