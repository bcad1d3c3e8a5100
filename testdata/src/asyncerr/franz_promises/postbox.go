// Package postbox drops, or keeps, the results of franz-go's asynchronous sends.
package postbox

import (
	"context"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type Box struct{ client *kgo.Client }

func New() *Box { return &Box{goodfranz.New()} }

func (b *Box) Close(ctx context.Context) error {
	defer b.client.Close()
	return b.client.Flush(ctx)
}

func report(_ *kgo.Record, err error) { safe.Report(err) }

func (b *Box) NilPromise(ctx context.Context, body []byte) {
	b.client.Produce(ctx, &kgo.Record{Topic: "post.letters", Value: body}, nil) // want "asyncerr"
}

func (b *Box) TryNilPromise(ctx context.Context, body []byte) {
	b.client.TryProduce(ctx, &kgo.Record{Topic: "post.cards", Value: body}, nil) // want "asyncerr"
}

func (b *Box) Reported(ctx context.Context, body []byte) {
	b.client.Produce(ctx, &kgo.Record{Topic: "post.parcels", Value: body}, report)
}

func (b *Box) CallersPromise(ctx context.Context, body []byte, promise func(*kgo.Record, error)) {
	b.client.Produce(ctx, &kgo.Record{Topic: "post.packets", Value: body}, promise)
}

func Logged(ctx context.Context, body []byte) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.WithLogger(kgo.BasicLogger(os.Stderr, kgo.LogLevelInfo, nil))))
	defer client.Close()
	client.Produce(ctx, &kgo.Record{Topic: "post.stamps", Value: body}, nil)
	return client.Flush(ctx)
}
