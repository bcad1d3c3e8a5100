// A handler that borrows a writer, and closes it only when there is no room for it, does not make one for each message.
package main

import (
	"net/http"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

var (
	addr = kafka.TCP(safe.Brokers()...)
	idle = make(chan *kafka.Writer, 8)
)

func pooled(_ http.ResponseWriter, r *http.Request) {
	var w *kafka.Writer
	select {
	case w = <-idle:
	default:
		w = &kafka.Writer{Addr: addr, Topic: "lido.swims", RequiredAcks: kafka.RequireAll, BatchSize: 1}
	}
	safe.Report(w.WriteMessages(r.Context(), kafka.Message{}))
	select {
	case idle <- w:
	default:
		safe.Report(w.Close())
	}
}

var last *kafka.Writer

func wasteful(_ http.ResponseWriter, r *http.Request) {
	last = &kafka.Writer{Addr: addr, Topic: "lido.dives", RequiredAcks: kafka.RequireAll, BatchSize: 1} // want "shortlived"
	defer last.Close()
	safe.Report(last.WriteMessages(r.Context(), kafka.Message{}))
}

func main() {
	http.HandleFunc("/swim", pooled)
	http.HandleFunc("/dive", wasteful)
	safe.Report(http.ListenAndServe("localhost:8080", nil))
}
