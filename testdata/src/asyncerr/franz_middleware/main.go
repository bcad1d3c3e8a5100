// This command produces with the contexts of requests. Middleware flushes two of its clients before a request ends.
package main

import (
	"context"
	"net/http"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var lifts, passes, lockers = goodfranz.New(), goodfranz.New(), goodfranz.New()

func report(_ *kgo.Record, err error) { safe.Report(err) }

func ride(_ http.ResponseWriter, r *http.Request) {
	lifts.Produce(r.Context(), &kgo.Record{Topic: "piste.lifts"}, report)
}

func admit(_ http.ResponseWriter, r *http.Request) {
	passes.Produce(r.Context(), &kgo.Record{Topic: "piste.passes"}, report)
}

func rent(_ http.ResponseWriter, r *http.Request) {
	lockers.Produce(r.Context(), &kgo.Record{Topic: "piste.lockers"}, report) // want "asyncerr: is the HTTP request's"
}

func flushPasses(ctx context.Context) { safe.Report(passes.Flush(ctx)) }

func flushing(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		next(w, r)
		flushPasses(r.Context())
	}
}

func main() {
	mux := http.NewServeMux()
	mux.HandleFunc("/ride", ride)
	mux.HandleFunc("/admit", admit)
	mux.HandleFunc("/rent", rent)
	safe.Report(http.ListenAndServe(":8080", flushing(func(w http.ResponseWriter, r *http.Request) {
		mux.ServeHTTP(w, r)
		safe.Report(lifts.Flush(r.Context()))
	})))
	safe.Report(lockers.Flush(context.Background()))
}
