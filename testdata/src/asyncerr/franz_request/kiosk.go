// Package kiosk produces with the contexts of HTTP requests.
package kiosk

import (
	"context"
	"net/http"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func report(_ *kgo.Record, err error) { safe.Report(err) }

func stamp(ctx context.Context) {
	client.Produce(ctx, &kgo.Record{Topic: "kiosk.stamps"}, report) // want "asyncerr: is the HTTP request's"
}

func Hasty(_ http.ResponseWriter, r *http.Request) { stamp(r.Context()) }

func Detached(_ http.ResponseWriter, r *http.Request) {
	client.Produce(context.WithoutCancel(r.Context()), &kgo.Record{Topic: "kiosk.maps"}, report)
}

func Reattached(_ http.ResponseWriter, r *http.Request) {
	r = r.WithContext(context.WithoutCancel(r.Context()))
	client.Produce(r.Context(), &kgo.Record{Topic: "kiosk.pens"}, report)
}

func sell(r *http.Request) { client.Produce(r.Context(), &kgo.Record{Topic: "kiosk.gums"}, report) }

func Patient(_ http.ResponseWriter, r *http.Request) {
	sell(r)
	safe.Report(client.Flush(r.Context()))
}
