package sink

import (
	"context"
	"time"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type options struct {
	balancer kafka.Balancer
	attempts int
	timeout  time.Duration
}

type Option func(*options)

func ByKey() Option                  { return func(o *options) { o.balancer = kafka.Murmur2Balancer{} } }
func Attempts(n int) Option          { return func(o *options) { o.attempts = n } }
func Timeout(d time.Duration) Option { return func(o *options) { o.timeout = d } }

type Sink struct{ writer *kafka.Writer }

func New(topic string, opts ...Option) *Sink {
	o := options{
		balancer: &kafka.LeastBytes{}, // want "roundrobin"
		attempts: 1,
	}
	for _, opt := range opts {
		opt(&o)
	}
	return &Sink{&kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: topic, Balancer: o.balancer, MaxAttempts: o.attempts, WriteTimeout: o.timeout, RequiredAcks: kafka.RequireAll, BatchSize: 1}}
}

func (s *Sink) Put(ctx context.Context, line safe.Line) error {
	return s.writer.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
