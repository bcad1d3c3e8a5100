// A span's context ends with the request's.
package main

import (
	"context"
	"net/http"

	"github.com/twmb/franz-go/pkg/kgo"
	"go.opentelemetry.io/otel"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client, tracer = goodfranz.New(), otel.Tracer("toll")

func report(_ *kgo.Record, err error) { safe.Report(err) }

func main() {
	http.HandleFunc("/cars", func(_ http.ResponseWriter, r *http.Request) {
		ctx, span := tracer.Start(r.Context(), "car")
		defer span.End()
		client.Produce(ctx, &kgo.Record{Topic: "toll.cars"}, report) // want "asyncerr: is the HTTP request's"
	})
	http.HandleFunc("/vans", func(_ http.ResponseWriter, r *http.Request) {
		ctx, span := tracer.Start(context.WithoutCancel(r.Context()), "van")
		defer span.End()
		client.Produce(ctx, &kgo.Record{Topic: "toll.vans"}, report)
	})
	safe.Report(http.ListenAndServe("localhost:8080", nil))
}
