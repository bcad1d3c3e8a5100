package adapter

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

type Kafka struct{ client *kgo.Client }

func New() *Kafka { return &Kafka{goodfranz.New()} }

func (k *Kafka) Publish(ctx context.Context, topic string, key, body []byte) error {
	return k.client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: key, Value: body}).FirstErr()
}
