// A wrapper whose key is an option passes on its callers' keys, so each caller that gives none is at fault.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

type option func(*kgo.Record)

func keyed(key string) option { return func(r *kgo.Record) { r.Key = []byte(key) } }

func post(topic string, options ...option) {
	record := &kgo.Record{Topic: topic}
	for _, apply := range options {
		apply(record)
	}
	safe.Report(client.ProduceSync(context.Background(), record).FirstErr())
}

func main() {
	for _, line := range safe.Lines() {
		post("tannery.orders", keyed(line.ID))
		post("tannery.orders")              // want "nokey: tannery.orders"
		post("tannery.invoices")            // want "nokey: tannery.invoices"
		post("tannery.hides", keyed("raw")) // want "hotkey"
	}
}
