// The wrapper has the topic and takes the key as an option, so the call that passes none is at fault.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

type settings struct{ key []byte }

type option func(*settings)

func keyed(key string) option { return func(s *settings) { s.key = []byte(key) } }

func post(body []byte, options ...option) {
	var s settings
	for _, apply := range options {
		apply(&s)
	}
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: "chandler.orders", Key: s.key, Value: body}).FirstErr())
}

func postText(text string, options ...option) { post([]byte(text), options...) }

func main() {
	for _, line := range safe.Lines() {
		post(line.Body, keyed(line.ID))
		post(line.Body) // want "nokey: pass the order's ID as the key"
		postText("wick", keyed(line.ID))
		postText("tallow") // want "nokey: pass the order's ID as the key"
	}
}
