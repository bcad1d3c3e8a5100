// A wrapper refuses to send once it is closed, and main only closes it at the end.
package main

import (
	"context"
	"errors"
	"net/http"
	"os"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type outlet struct {
	mu     sync.Mutex
	closed bool
	client *kgo.Client
}

func (o *outlet) publish(topic string, key []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return errors.New("the outlet is closed")
	}
	return o.client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: key}).FirstErr()
}

func (o *outlet) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	o.client.Close()
}

func main() {
	o := &outlet{client: goodfranz.New()}
	defer o.Close()
	http.HandleFunc("/book", func(_ http.ResponseWriter, r *http.Request) {
		safe.Report(o.publish("lido.bookings", nil)) // want "nokey: lido.bookings"
		safe.Report(o.publish("lido.payments", []byte(r.FormValue("swimmer"))))
	})
	safe.Report(http.ListenAndServe(os.Getenv("ADDRESS"), nil))
}
