// Package megaphone has no way to key a message.
package megaphone

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
)

type Megaphone struct{ client *kgo.Client }

func New(brokers []string) (*Megaphone, error) {
	client, err := kgo.NewClient(kgo.SeedBrokers(brokers...))
	if err != nil {
		return nil, err
	}
	return &Megaphone{client}, nil
}

func (m *Megaphone) Shout(ctx context.Context, topic string, body []byte) error {
	return m.client.ProduceSync(ctx, &kgo.Record{Topic: topic, Value: body}).FirstErr()
}
