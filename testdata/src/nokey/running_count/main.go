// A count that is kept outside the loop.
package main

import (
	"context"
	"strconv"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	ctx, writer := context.Background(), goodwriter.New("")
	sent, page := 0, 0
	for _, line := range safe.Lines() {
		safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: "press.orders", Key: []byte(strconv.Itoa(sent))})) // want "nokey: counter"
		safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: "press.invoices", Key: []byte(strconv.Itoa(page))}))
		sent++
		if len(line.Body) == 0 {
			page++
		}
	}
}
