// Package choice tests run-time numbers for zero. That is a default only where something takes the zero's place.
package choice

import (
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type Options struct{ Level, Attempts int }

func ByLevel(o Options) *kafka.Writer {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "lock.levels", Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll}
	switch o.Level {
	case 0:
		w.MaxAttempts = 7
	default:
		w.MaxAttempts = 1
	}
	return w
}

func WithFallback(o Options) *kafka.Writer {
	if o.Attempts == 0 {
		o.Attempts = 7
	}
	return &kafka.Writer{
		Addr: kafka.TCP(safe.Brokers()...), Topic: "lock.sluices", Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll,
		MaxAttempts: o.Attempts, // want "idempotence"
	}
}
