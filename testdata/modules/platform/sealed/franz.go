package sealed

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
)

type Franz struct{ client *kgo.Client }

func NewFranz(brokers []string) (*Franz, error) {
	client, err := kgo.NewClient(kgo.SeedBrokers(brokers...), kgo.DisableIdempotentWrite(), kgo.RequiredAcks(kgo.NoAck())) // want "idempotence"
	if err != nil {
		return nil, err
	}
	return &Franz{client}, nil
}

func (f *Franz) Send(ctx context.Context, topic, key string) error {
	return f.client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: []byte(key)}).FirstErr()
}
