// Package semaphore closes franz-go clients, which does not flush them.
package semaphore

import (
	"context"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type Hasty struct{ client *kgo.Client }

func NewHasty() *Hasty { return &Hasty{safe.Must(kgo.NewClient(goodfranz.Seeds()))} }

func (h *Hasty) Wave(ctx context.Context, body []byte) {
	h.client.Produce(ctx, &kgo.Record{Topic: "flags.red", Value: body}, func(_ *kgo.Record, err error) { safe.Report(err) })
}

func (h *Hasty) Close() {
	h.client.Close() // want "asyncerr"
}

type Patient struct{ client *kgo.Client }

func NewPatient() *Patient { return &Patient{safe.Must(kgo.NewClient(goodfranz.Seeds()))} }

func (p *Patient) Wave(ctx context.Context, body []byte) {
	p.client.Produce(ctx, &kgo.Record{Topic: "flags.green", Value: body}, func(_ *kgo.Record, err error) { safe.Report(err) })
}

func (p *Patient) Drain(ctx context.Context) error { return p.client.Flush(ctx) }

func (p *Patient) Close() { p.client.Close() }

// Waited needs no Flush: it waits for every result.
func Waited(ctx context.Context, lines []safe.Line) {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds()))
	defer client.Close()
	var pending sync.WaitGroup
	for _, line := range lines {
		pending.Add(1)
		client.Produce(ctx, &kgo.Record{Topic: "flags.blue", Value: line.Body}, func(_ *kgo.Record, err error) {
			defer pending.Done()
			safe.Report(err)
		})
	}
	pending.Wait()
}
