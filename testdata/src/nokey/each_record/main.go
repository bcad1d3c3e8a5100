// What one record leaves in a field is there for the next.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

type tally struct{ account, unset []byte }

func (t *tally) add(r *kgo.Record) {
	if len(r.Headers) > 0 {
		t.account = r.Key
		return
	}
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: "pawnshop.orders", Key: t.account}).FirstErr())
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: "pawnshop.payments", Key: t.unset}).FirstErr()) // want "nokey: pawnshop.payments"
}

func main() {
	for {
		t := &tally{}
		client.PollFetches(context.Background()).EachRecord(t.add)
	}
}
