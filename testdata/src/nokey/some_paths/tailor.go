// Package tailor sets keys on some paths, on none, and too late.
package tailor

import (
	"context"
	"encoding/json"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

type Tailor struct{ client *kgo.Client }

func New() *Tailor { return &Tailor{goodfranz.New()} }

func (t *Tailor) Sometimes(ctx context.Context, id string, body []byte) error {
	record := &kgo.Record{Topic: "atelier.orders", Value: body}
	if id != "" {
		record.Key = []byte(id)
	}
	return t.client.ProduceSync(ctx, record).FirstErr()
}

func (t *Tailor) Never(ctx context.Context, urgent bool, body []byte) error {
	record := &kgo.Record{Topic: "atelier.payments", Value: body} // want "nokey: atelier.payments"
	if urgent {
		record.Headers = append(record.Headers, kgo.RecordHeader{Key: "urgent"})
	}
	return t.client.ProduceSync(ctx, record).FirstErr()
}

func (t *Tailor) TooLate(ctx context.Context, id string, body []byte) error {
	record := &kgo.Record{Topic: "atelier.refunds", Value: body} // want "nokey: atelier.refunds"
	err := t.client.ProduceSync(ctx, record).FirstErr()
	record.Key = []byte(id)
	return err
}

func (t *Tailor) Decoded(ctx context.Context, raw []byte) error {
	record := &kgo.Record{Topic: "atelier.invoices"}
	if err := json.Unmarshal(raw, record); err != nil {
		return err
	}
	return t.client.ProduceSync(ctx, record).FirstErr()
}

func (t *Tailor) Decorated(ctx context.Context, decorate func(*kgo.Record), body []byte) error {
	record := &kgo.Record{Topic: "atelier.shipments", Value: body}
	decorate(record)
	return t.client.ProduceSync(ctx, record).FirstErr()
}

// Size builds a record that is never sent.
func Size(body []byte) int {
	record := kgo.Record{Topic: "atelier.bookings", Value: body}
	return len(record.Topic) + len(record.Value)
}
