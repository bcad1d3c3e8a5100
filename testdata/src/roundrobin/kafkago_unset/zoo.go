// Package zoo leaves Balancer unset, which matters only for some messages.
package zoo

import (
	"context"

	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

var addr = kafka.TCP(safe.Brokers()...)

func Keyed(ctx context.Context, animal string, body []byte) error {
	w := kafka.Writer{Addr: addr, Topic: "zoo.feedings", RequiredAcks: kafka.RequireAll, MaxAttempts: 1} // want "roundrobin"
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(animal), Value: body})
}

func FromConfig(ctx context.Context, animal string, body []byte) error {
	cfg := kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "zoo.weighings", MaxAttempts: 1}
	w := kafka.NewWriter(cfg) // want "roundrobin"
	defer w.Close()
	cfg.Balancer = &kafka.Hash{} // too late: the config was copied
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(animal), Value: body})
}

func SetAfterwards(ctx context.Context, animal string, body []byte) error {
	w := kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers(), Topic: "zoo.births", MaxAttempts: 1})
	defer w.Close()
	w.Balancer = kafka.CRC32Balancer{}
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(animal), Value: body})
}

// Ordered needs both a key and a balancer.
func Ordered(ctx context.Context, body []byte) error {
	w := &kafka.Writer{Addr: addr, Topic: "zoo.bookings", RequiredAcks: kafka.RequireAll, MaxAttempts: 1} // want "roundrobin"
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Value: body}) // want "nokey"
}

func NoRealKey(ctx context.Context, body []byte) error {
	w := &kafka.Writer{Addr: addr, Topic: "zoo.sightings", RequiredAcks: kafka.RequireAll, MaxAttempts: 1}
	defer w.Close()
	return w.WriteMessages(ctx,
		kafka.Message{Value: body},
		kafka.Message{Key: []byte("sighting"), Value: body},
		kafka.Message{Key: []byte(uuid.NewString()), Value: body},
	)
}
