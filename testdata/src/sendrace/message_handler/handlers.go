// Package sluice starts a goroutine for each consumed message, far from the handler that sends.
package sluice

import (
	"context"
	"encoding/json"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type surge struct{ River string }

var writer = goodwriter.New("")

func flood(in kafka.Message) {
	var s surge
	safe.Report(json.Unmarshal(in.Value, &s))
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "sluice.floods", Key: []byte(s.River)}))
}

func trickle(in kafka.Message) {
	var s surge
	safe.Report(json.Unmarshal(in.Value, &s))
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "sluice.trickles", Key: []byte(s.River)}))
}
