// A handler waits for one writer through a service, while the other is only used at start-up.
package main

import (
	"context"
	"net/http"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type bell struct{ w *kafka.Writer }

func (b *bell) ring(ctx context.Context) error {
	return b.w.WriteMessages(ctx, kafka.Message{Value: []byte("ding")})
}

type porch struct{ door *bell }

func (p *porch) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	safe.Report(p.door.ring(r.Context()))
}

func main() {
	addr := kafka.TCP(safe.Brokers()...)
	door := &bell{&kafka.Writer{Addr: addr, Topic: "porch.rings", RequiredAcks: kafka.RequireAll}} // want "batchwait: from porch.ServeHTTP"
	trial := &bell{&kafka.Writer{Addr: addr, Topic: "porch.trials", RequiredAcks: kafka.RequireAll}}
	safe.Report(trial.ring(context.Background()))
	safe.Report(http.ListenAndServe("localhost:8080", &porch{door}))
}
