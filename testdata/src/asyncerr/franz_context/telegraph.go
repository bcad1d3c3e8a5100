// Package telegraph cancels the context of a send, before or after it has its result.
package telegraph

import (
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type Wire struct{ client *kgo.Client }

func New() *Wire { return &Wire{goodfranz.New()} }

func report(_ *kgo.Record, err error) { safe.Report(err) }

func (w *Wire) Cancelled(ctx context.Context, body []byte) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	w.client.Produce(ctx, &kgo.Record{Topic: "wire.dots", Value: body}, report) // want "asyncerr"
}

func (w *Wire) Flushed(ctx context.Context, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	w.client.Produce(ctx, &kgo.Record{Topic: "wire.dashes", Value: body}, report)
	return w.client.Flush(ctx)
}

func (w *Wire) Received(ctx context.Context, body []byte) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	w.client.Produce(ctx, &kgo.Record{Topic: "wire.stops", Value: body}, func(_ *kgo.Record, err error) { done <- err })
	return <-done
}

func (w *Wire) Detached(ctx context.Context, body []byte) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	w.client.Produce(context.WithoutCancel(ctx), &kgo.Record{Topic: "wire.pauses", Value: body}, report)
}

func (w *Wire) CancelledByPromise(ctx context.Context, body []byte) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	w.client.Produce(ctx, &kgo.Record{Topic: "wire.repeats", Value: body}, func(_ *kgo.Record, err error) {
		defer cancel()
		safe.Report(err)
	})
}
