// Only a flush that follows the handler saves what it has produced with the request's context.
package main

import (
	"log"
	"net/http"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var skates, helmets, lessons, scores, snacks = goodfranz.New(), goodfranz.New(), goodfranz.New(), goodfranz.New(), goodfranz.New()

func report(_ *kgo.Record, err error) { safe.Report(err) }

func visit(_ http.ResponseWriter, r *http.Request) {
	skates.Produce(r.Context(), &kgo.Record{Topic: "rink.skates"}, report)   // want "asyncerr: is the HTTP request's"
	helmets.Produce(r.Context(), &kgo.Record{Topic: "rink.helmets"}, report) // want "asyncerr: is the HTTP request's"
	lessons.Produce(r.Context(), &kgo.Record{Topic: "rink.lessons"}, report) // want "asyncerr: is the HTTP request's"
	scores.Produce(r.Context(), &kgo.Record{Topic: "rink.scores"}, report)
	snacks.Produce(r.Context(), &kgo.Record{Topic: "rink.snacks"}, report)
}

// drain is under middleware, and is none itself.
func drain(_ http.ResponseWriter, r *http.Request) { safe.Report(skates.Flush(r.Context())) }

var allowed = func(r *http.Request) bool { return r.Host == "office" }

func drainIfAllowed(_ http.ResponseWriter, r *http.Request) {
	if allowed(r) {
		safe.Report(helmets.Flush(r.Context()))
	}
}

func logged(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			next(w, r)
			return
		}
		log.Print(r.URL)
		safe.Report(lessons.Flush(r.Context()))
		next(w, r)
	}
}

type recorder struct{ http.ResponseWriter }

func serve(next http.Handler, w http.ResponseWriter, r *http.Request) {
	next.ServeHTTP(&recorder{w}, r)
}

func flushing(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer func() { safe.Report(scores.Flush(r.Context())) }()
		serve(next, w, r)
		safe.Report(snacks.Flush(r.Context()))
	}
}

func main() {
	http.HandleFunc("/visit", visit)
	http.HandleFunc("/drain", logged(drain))
	http.HandleFunc("/office", drainIfAllowed)
	safe.Report(http.ListenAndServe(":8080", flushing(http.DefaultServeMux.ServeHTTP)))
}
