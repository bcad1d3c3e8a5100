// Package brewery uses each send and record constructor of franz-go.
package brewery

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type Brewery struct{ client *kgo.Client }

func New() *Brewery {
	return &Brewery{safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.DefaultProduceTopic("brewery.orders")))}
}

func logFailure(_ *kgo.Record, err error) { safe.Report(err) }

func (b *Brewery) Keyless(ctx context.Context, body string) error {
	b.client.Produce(ctx, kgo.StringRecord(body), logFailure)                                         // want "nokey: brewery.orders"
	b.client.TryProduce(ctx, &kgo.Record{Topic: "brewery.invoices", Value: []byte(body)}, logFailure) // want "nokey: brewery.invoices"
	record := kgo.SliceRecord([]byte(body))                                                           // want "nokey: brewery.shipments"
	record.Topic = "brewery.shipments"
	return b.client.ProduceSync(ctx, record).FirstErr()
}

func (b *Brewery) Keyed(ctx context.Context, id, body string) error {
	b.client.Produce(ctx, kgo.KeyStringRecord(id, body), logFailure)
	b.client.TryProduce(ctx, kgo.KeySliceRecord([]byte(id), []byte(body)), logFailure)
	// The record's topic beats the default one.
	return b.client.ProduceSync(ctx, &kgo.Record{Topic: "brewery.hops", Value: []byte(body)}).FirstErr()
}

// EmptyKey sends a nil key: KeyStringRecord makes one of an empty literal.
func (b *Brewery) EmptyKey(ctx context.Context, body string) error {
	return b.client.ProduceSync(ctx, kgo.KeyStringRecord("", body)).FirstErr() // want "nokey"
}
