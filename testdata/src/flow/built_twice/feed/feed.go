package feed

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type Config struct {
	Topic    string
	Balancer kafka.Balancer
}

type Feed struct{ writer *kafka.Writer }

func New(cfg Config) *Feed {
	return &Feed{&kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: cfg.Topic, Balancer: cfg.Balancer, RequiredAcks: kafka.RequireAll, MaxAttempts: 1, BatchSize: 1}}
}

func (f *Feed) Send(ctx context.Context, key, body []byte) error {
	return f.writer.WriteMessages(ctx, kafka.Message{Key: key, Value: body})
}
