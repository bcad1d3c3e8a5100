// Package stream wraps franz-go, and passes on its users' options after its own.
package stream

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
)

type Stream struct{ client *kgo.Client }

func Open(brokers []string, extra ...kgo.Opt) (*Stream, error) {
	opts := []kgo.Opt{kgo.SeedBrokers(brokers...), kgo.RecordPartitioner(kgo.RoundRobinPartitioner())} // want "roundrobin"
	client, err := kgo.NewClient(append(opts, extra...)...)
	if err != nil {
		return nil, err
	}
	return &Stream{client}, nil
}

func (s *Stream) Write(ctx context.Context, topic, body string) error {
	return s.client.ProduceSync(ctx, &kgo.Record{Topic: topic, Value: []byte(body)}).FirstErr()
}

func (s *Stream) WriteKeyed(ctx context.Context, topic, key, body string) error {
	record := kgo.KeyStringRecord(key, body)
	record.Topic = topic
	return s.client.ProduceSync(ctx, record).FirstErr()
}
