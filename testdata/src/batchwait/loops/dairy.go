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

func UntilDone(ctx context.Context) {
	w := kafka.NewWriter(config("dairy.shifts"))
	for {
		select {
		case <-ctx.Done():
			return
		default:
			write(ctx, w, kafka.Message{Value: []byte("whistle")})
			time.Sleep(time.Hour)
		}
	}
}

func NowAndOnEachTick(ctx context.Context, ticker *time.Ticker, nudges <-chan struct{}) {
	w := kafka.NewWriter(config("dairy.dawns"))
	for {
		write(ctx, w, kafka.Message{Value: []byte("crow")})
		select {
		case <-ticker.C:
		case <-nudges:
		}
	}
}

func NowAndAfterEachTick(ctx context.Context, ticker *time.Ticker) {
	w := kafka.NewWriter(config("dairy.dusks"))
	for ; ; <-ticker.C {
		write(ctx, w, kafka.Message{Value: []byte("hoot")})
	}
}

func RestingOnFailure(ctx context.Context, churns [][]byte) {
	w := kafka.NewWriter(config("dairy.curds")) // want "batchwait"
	for _, churn := range churns {
		if err := w.WriteMessages(ctx, kafka.Message{Value: churn}); err != nil {
			time.Sleep(time.Minute)
		}
	}
}

func rest(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
	}
}

func Restfully(ctx context.Context) {
	w := kafka.NewWriter(config("dairy.naps"))
	for {
		write(ctx, w, kafka.Message{Value: []byte("yawn")})
		rest(ctx)
	}
}

func Farewell(ctx context.Context, churns <-chan []byte) {
	w := kafka.NewWriter(config("dairy.closings"))
	for churn := range churns {
		if len(churn) == 0 {
			write(ctx, w, kafka.Message{Value: []byte("closed")})
			return
		}
	}
}

func Insist(ctx context.Context) {
	w := kafka.NewWriter(config("dairy.pleas"))
	for range 3 {
		if err := w.WriteMessages(ctx, kafka.Message{Value: []byte("please")}); !errors.Is(err, kafka.LeaderNotAvailable) {
			break
		}
	}
	for sent := false; !sent; {
		sent = w.WriteMessages(ctx, kafka.Message{Value: []byte("again")}) == nil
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
