// Options as interface values, and a builder whose methods chain.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type option interface{ apply(*kgo.Record) }

type withKey string

func (k withKey) apply(r *kgo.Record) { r.Key = []byte(k) }

type withHeader struct{ name, value string }

func (h withHeader) apply(r *kgo.Record) {
	r.Headers = append(r.Headers, kgo.RecordHeader{Key: h.name, Value: []byte(h.value)})
}

type builder struct{ opts []kgo.Opt }

func (b builder) spread() builder {
	b.opts = append(b.opts, kgo.RecordPartitioner(kgo.RoundRobinPartitioner())) // want "roundrobin"
	return b
}

func (b builder) named(id string) builder {
	b.opts = append(b.opts, kgo.ClientID(id))
	return b
}

func (b builder) build() *kgo.Client {
	return safe.Must(kgo.NewClient(append(b.opts, goodfranz.Seeds())...))
}

func publish(client *kgo.Client, topic string, body []byte, opts ...option) {
	record := &kgo.Record{Topic: topic, Value: body}
	for _, opt := range opts {
		opt.apply(record)
	}
	safe.Report(client.ProduceSync(context.Background(), record).FirstErr())
}

func main() {
	plain, spread := builder{}.named("a").build(), builder{}.spread().named("b").build()
	for _, line := range safe.Lines() {
		publish(plain, "salon.bookings", line.Body, withHeader{"v", "1"}, withKey(line.ID))
		publish(plain, "salon.payments", line.Body, withHeader{"id", line.ID}) // want "nokey: salon.payments"
		publish(spread, "salon.chairs", line.Body, withKey(line.ID))
	}
}
