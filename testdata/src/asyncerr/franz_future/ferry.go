// Package ferry hands its callers a receipt, which they must wait for before their context ends.
package ferry

import (
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

type receipt chan error

func (r receipt) wait() error { return <-r }

func Board(ctx context.Context, passenger string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	done := make(receipt, 1)
	client.Produce(ctx, &kgo.Record{Topic: "strait.boardings", Key: []byte(passenger)}, func(_ *kgo.Record, err error) { done <- err })
	return done.wait()
}

func Land(ctx context.Context, passenger string) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	done := make(receipt, 1)
	client.Produce(ctx, &kgo.Record{Topic: "strait.landings", Key: []byte(passenger)}, func(_ *kgo.Record, err error) { done <- err }) // want "asyncerr: cancelled"
}
