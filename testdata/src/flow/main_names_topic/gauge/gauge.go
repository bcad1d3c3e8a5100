package gauge

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
)

type Meter struct {
	OrderTopic string
	Client     *kgo.Client
}

func (m Meter) Count(ctx context.Context, body []byte) error {
	return m.Client.ProduceSync(ctx, &kgo.Record{Topic: m.OrderTopic, Value: body}).FirstErr()
}
