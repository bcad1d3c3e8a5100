// Topics pass through a map, an atomic pointer and a context.
package main

import (
	"context"
	"os"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type routing struct{ topic string }

type contextKey string

var (
	client  = goodfranz.New()
	current atomic.Pointer[routing]
	spare   atomic.Pointer[routing]
)

func send(ctx context.Context, topic string, key []byte) {
	safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: key}).FirstErr())
}

func fromMaps(ctx context.Context) {
	fixed, open := map[string]string{}, map[string]string{}
	fixed["main"], open[os.Args[1]] = "attic.orders", "attic.refunds"
	send(ctx, fixed["main"], nil) // want "nokey: attic.orders"
	send(ctx, open["main"], nil)
}

func fromPointers(ctx context.Context) {
	current.Store(&routing{"attic.payments"})
	spare.Store(&routing{"attic.trunks"})
	send(ctx, current.Load().topic, nil) // want "nokey: attic.payments"
	send(ctx, spare.Load().topic, nil)
}

func fromContext(ctx context.Context) {
	ctx = context.WithValue(ctx, contextKey("first"), "attic.invoices")
	ctx = context.WithValue(ctx, contextKey("second"), "attic.lamps")
	send(ctx, ctx.Value(contextKey("first")).(string), nil) // want "nokey: attic.invoices"
	send(ctx, ctx.Value(contextKey("second")).(string), nil)
}

func main() {
	ctx := context.Background()
	fromMaps(ctx)
	fromPointers(ctx)
	fromContext(ctx)
}
