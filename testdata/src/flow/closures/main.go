// Closures capture the producer and the topic; a method value carries its receiver.
package main

import (
	"context"
	"log"
	"time"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type sendFunc func(key, body []byte) error

func sender(w *kafka.Writer, topic string) sendFunc {
	write := w.WriteMessages
	return func(key, body []byte) error {
		return write(context.Background(), kafka.Message{Topic: topic, Key: key, Value: body})
	}
}

func timed(next sendFunc) sendFunc {
	return func(key, body []byte) error {
		defer func(start time.Time) { log.Print(time.Since(start)) }(time.Now())
		return next(key, body)
	}
}

func main() {
	w := goodwriter.New("")
	orders, menus := timed(sender(w, "diner.orders")), timed(sender(w, "diner.menus"))
	for _, line := range safe.Lines() {
		var key []byte
		identify := func() { key = []byte(line.ID) }
		identify()
		safe.Report(orders(key, line.Body))
		safe.Report(orders(nil, line.Body)) // want "nokey: diner.orders"
		safe.Report(menus(nil, line.Body))
	}
}
