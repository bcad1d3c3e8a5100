// A topic that only takes the place of a lossy one at run time is as lossy, so a dropped key is no evidence of order.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

type reading struct {
	Key  string
	Body []byte
}

func ask() string { return safe.Lines()[0].ID }

func measure(r reading) {
	topic := "lighthouse.metrics"
	if len(r.Body) > 100 {
		topic = ask()
	}
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Value: r.Body}))
}

func record(r reading, elsewhere string) {
	topic := "lighthouse.logs"
	if len(r.Body) > 100 {
		topic = elsewhere
	}
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Value: r.Body}))
}

func signal(r reading) {
	topic := "lighthouse.beams"
	if len(r.Body) > 100 {
		topic = ask()
	}
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Value: r.Body})) // want "nokey: dropped"
}

func main() {
	for _, line := range safe.Lines() {
		r := reading{Key: line.ID, Body: line.Body}
		measure(r)
		record(r, string(line.Body))
		signal(r)
	}
}
