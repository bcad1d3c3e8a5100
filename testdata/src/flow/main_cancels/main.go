// The library's writer and config are unfinished, and main finishes them; main also reads and flushes.
package main

import (
	"context"
	"log"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/flow/main_cancels/parts"
	"example.com/fixtures/src/safe"
)

func main() {
	ctx := context.Background()
	w := parts.Writer("bowling.payments")
	w.Balancer, w.RequiredAcks, w.MaxAttempts = kafka.Murmur2Balancer{}, kafka.RequireAll, 1

	lanes := parts.NewLanes(func(cfg *sarama.Config) {
		cfg.Producer.Idempotent = true
		cfg.Producer.RequiredAcks = sarama.WaitForAll
		cfg.Net.MaxOpenRequests = 1
	})
	go func() {
		for err := range lanes.Producer.Errors() {
			log.Print(err)
		}
	}()

	pins := parts.NewPins()
	defer pins.Close()
	for _, line := range safe.Lines() {
		safe.Report(w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
		lanes.Roll(line)
		pins.Fall(ctx, line)
	}
	safe.Report(pins.Flush(ctx))
}
