// Package till numbers things with counters in fields. A number is a throw-away key unless it also names something.
package till

import (
	"context"
	"encoding/json"
	"strconv"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type Till struct {
	client *kgo.Client
	sent   int
	issued atomic.Int64
}

func New() *Till { return &Till{client: goodfranz.New()} }

func (t *Till) Ring(ctx context.Context, body []byte) error {
	t.sent++
	return t.client.ProduceSync(ctx, &kgo.Record{Topic: "stall.payments", Key: []byte(strconv.Itoa(t.sent)), Value: body}).FirstErr() // want "nokey: counter"
}

func (t *Till) Open(ctx context.Context) error {
	number := t.issued.Add(1)
	body := safe.Must(json.Marshal(struct{ Number int64 }{number}))
	return t.client.ProduceSync(ctx, &kgo.Record{Topic: "stall.accounts", Key: []byte(strconv.FormatInt(number, 10)), Value: body}).FirstErr()
}
