// Handlers append to a slice, and a loop that began earlier takes it whole.
package main

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type hopper struct {
	mu    sync.Mutex
	queue []kafka.Message
}

func (h *hopper) put(msg kafka.Message) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.queue = append(h.queue, msg)
}

func (h *hopper) take() []kafka.Message {
	h.mu.Lock()
	defer h.mu.Unlock()
	all := h.queue
	h.queue = nil
	return all
}

func main() {
	h, writer := &hopper{}, goodwriter.New("")
	go func() {
		for range time.Tick(time.Second) {
			safe.Report(writer.WriteMessages(context.Background(), h.take()...))
		}
	}()
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		h.put(kafka.Message{Topic: "mill.orders"}) // want "nokey: mill.orders"
		h.put(kafka.Message{Topic: "mill.payments", Key: []byte(r.FormValue("account"))})
	})
	safe.Report(http.ListenAndServe("", nil))
}
