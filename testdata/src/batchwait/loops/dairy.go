// Package dairy writes one message a call, in loops that do and do not suffer for it.
package dairy

import (
	"context"
	"errors"
	"time"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func config(topic string) kafka.WriterConfig {
	return kafka.WriterConfig{Brokers: safe.Brokers(), Topic: topic, Balancer: kafka.Murmur2Balancer{}}
}

func write(ctx context.Context, w *kafka.Writer, messages ...kafka.Message) {
	safe.Report(w.WriteMessages(ctx, messages...))
}

func Drain(ctx context.Context, churns <-chan []byte) {
	w := kafka.NewWriter(config("dairy.churns")) // want "batchwait: from the loop at dairy.go"
	for churn := range churns {
		write(ctx, w, kafka.Message{Value: churn})
	}
}

func DrainSoon(ctx context.Context, churns <-chan []byte) {
	c := config("dairy.pails")
	c.BatchTimeout = time.Millisecond
	w := kafka.NewWriter(c)
	for churn := range churns {
		write(ctx, w, kafka.Message{Value: churn})
	}
}

func DrainAsTold(ctx context.Context, churns <-chan []byte, size int) {
	w := kafka.NewWriter(config("dairy.jugs"))
	w.BatchSize = size
	for churn := range churns {
		write(ctx, w, kafka.Message{Value: churn})
	}
}

func DrainAsync(ctx context.Context, churns <-chan []byte) {
	w := kafka.NewWriter(config("dairy.vats"))
	w.Async, w.Completion = true, func(_ []kafka.Message, err error) { safe.Report(err) }
	for churn := range churns {
		write(ctx, w, kafka.Message{Value: churn})
	}
}

func DrainAside(ctx context.Context, churns <-chan []byte) {
	w := kafka.NewWriter(config("dairy.tanks"))
	for churn := range churns {
		go write(ctx, w, kafka.Message{Value: churn})
	}
}

func DrainCrates(ctx context.Context, crates <-chan [][]byte) {
	w := kafka.NewWriter(config("dairy.crates"))
	for crate := range crates {
		var messages []kafka.Message
		for _, bottle := range crate {
			messages = append(messages, kafka.Message{Value: bottle})
		}
		write(ctx, w, messages...)
	}
}

// The ticker only paces its own case.
func Mixed(ctx context.Context, churns <-chan []byte) {
	pulse := kafka.NewWriter(config("dairy.pulses"))
	w := kafka.NewWriter(config("dairy.rounds")) // want "batchwait"
	ticker := time.NewTicker(time.Minute)
	for {
		select {
		case <-ticker.C:
			write(ctx, pulse, kafka.Message{Value: []byte("alive")})
		case churn := <-churns:
			write(ctx, w, kafka.Message{Value: churn})
		}
	}
}

func Hourly(ctx context.Context) {
	w := kafka.NewWriter(config("dairy.hours"))
	for {
		write(ctx, w, kafka.Message{Value: []byte("chime")})
		time.Sleep(time.Hour)
	}
}

func Briskly(ctx context.Context) {
	w := kafka.NewWriter(config("dairy.drips")) // want "batchwait"
	for {
		write(ctx, w, kafka.Message{Value: []byte("drip")})
		time.Sleep(time.Millisecond)
	}
}

func Announce(ctx context.Context) {
	w := kafka.NewWriter(config("dairy.openings"))
	for range 3 {
		if errors.Is(w.WriteMessages(ctx, kafka.Message{Value: []byte("open")}), kafka.LeaderNotAvailable) {
			continue
		}
		break
	}
}
