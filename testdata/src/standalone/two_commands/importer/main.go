// The other command.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func main() {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "rink.skaters", Balancer: kafka.CRC32Balancer{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1, BatchSize: 1} // want "mixedhash: rink.skaters"
	for _, line := range safe.Lines() {
		safe.Report(w.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID), Value: line.Body}))
	}
}
