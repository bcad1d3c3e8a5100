// Package router chooses topic and key together, so no order goes without its key.
package router

import (
	"context"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type Router struct{ client *kgo.Client }

func New() *Router { return &Router{goodfranz.New()} }

func route(kind, id string) (topic string, key []byte) {
	switch kind {
	case "order":
		return "router.orders", []byte(id)
	default:
		return "router.misc", nil
	}
}

func (r *Router) Route(ctx context.Context, kind string, line safe.Line) error {
	topic, key := route(kind, line.ID)
	return r.client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: key, Value: line.Body}).FirstErr()
}

// Either has no key, and both of its topics need one.
func (r *Router) Either(ctx context.Context, refund bool, line safe.Line) error {
	topic := "router.payments"
	if refund {
		topic = "router.refunds"
	}
	return r.client.ProduceSync(ctx, &kgo.Record{Topic: topic, Value: line.Body}).FirstErr() // want "nokey: router.(payments|refunds)"
}

// Pooled reuses records, whose key it always sets.
func (r *Router) Pooled(ctx context.Context, pool *sync.Pool, line safe.Line) error {
	record := pool.Get().(*kgo.Record)
	defer pool.Put(record)
	*record = kgo.Record{Topic: "router.invoices"}
	record.Key, record.Value = []byte(line.ID), line.Body
	return r.client.ProduceSync(ctx, record).FirstErr()
}
