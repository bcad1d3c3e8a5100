package outlet

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

type Outlet struct{ client *kgo.Client }

func New() *Outlet { return &Outlet{goodfranz.New()} }

func (o *Outlet) Bytes(ctx context.Context, topic string, key, body []byte) error {
	return o.client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: key, Value: body}).FirstErr()
}

// Text sends no key, rather than an empty one, for "".
func (o *Outlet) Text(ctx context.Context, topic, key string, body []byte) error {
	record := &kgo.Record{Topic: topic, Value: body}
	if key != "" {
		record.Key = []byte(key)
	}
	return o.client.ProduceSync(ctx, record).FirstErr()
}
