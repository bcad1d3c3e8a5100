// A deferred function has the last word on a named result.
package main

import (
	"context"
	"time"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func addressed(body []byte) (msg kafka.Message) {
	defer func() { msg.Topic = "quarry.slabs" }()
	return kafka.Message{Value: body}
}

func stamped(body []byte) (msg kafka.Message) {
	defer func() { msg.Time = time.Now() }()
	return kafka.Message{Value: body} // want "badconfig: [Tt]opic"
}

func main() {
	ctx, writer := context.Background(), goodwriter.New("")
	safe.Report(writer.WriteMessages(ctx, addressed([]byte("granite"))))
	safe.Report(writer.WriteMessages(ctx, stamped([]byte("slate"))))
}
