// Package cannery has a hook that keys records before they are partitioned.
package cannery

import (
	"context"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type keyFromHeader struct{}

func (keyFromHeader) OnProduceRecordBuffered(r *kgo.Record) { r.Key = r.Headers[0].Value }

type counter struct{ n atomic.Int64 }

func (c *counter) OnProduceRecordBuffered(*kgo.Record) { c.n.Add(1) }

func Keyed(ctx context.Context, id, body []byte) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.WithHooks(keyFromHeader{})))
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: "cannery.orders", Headers: []kgo.RecordHeader{{Key: "id", Value: id}}, Value: body}).FirstErr()
}

func Counted(ctx context.Context, id, body []byte) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.WithHooks(&counter{})))
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: "cannery.refunds", Headers: []kgo.RecordHeader{{Key: "id", Value: id}}, Value: body}).FirstErr() // want "nokey"
}
