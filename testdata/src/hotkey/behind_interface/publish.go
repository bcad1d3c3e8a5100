package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

type event interface{ Key() string }

func chime(e event) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "steeple.chimes", Key: []byte(e.Key())}))
}

func toll[E event](e E) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "steeple.tolls", Key: []byte(e.Key())}))
}
