// A decoded struct is unknown, not zero; a value set before decoding is its default.
package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type settings struct {
	Topic    string
	Archive  string
	Acks     kafka.RequiredAcks
	Attempts int
	Async    bool
}

func main() {
	s := settings{Archive: "archive.ledger"}
	safe.Report(json.NewDecoder(safe.Must(os.Open(os.Args[1]))).Decode(&s))
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Balancer: &kafka.Hash{}, RequiredAcks: s.Acks, MaxAttempts: s.Attempts, Async: s.Async}
	defer w.Close()
	for _, line := range safe.Lines() {
		safe.Report(w.WriteMessages(context.Background(),
			kafka.Message{Topic: s.Topic, Value: line.Body},
			kafka.Message{Topic: s.Archive, Value: line.Body}, // want "nokey: archive.ledger"
		))
	}
}
