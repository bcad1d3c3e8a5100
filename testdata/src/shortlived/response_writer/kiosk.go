// Package kiosk has handlers that are given the response, and not the request.
package kiosk

import (
	"context"
	"io"
	"net/http"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func Sell(out http.ResponseWriter, id string) {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll, BatchSize: 1} // want "shortlived"
	defer w.Close()
	if w.WriteMessages(context.Background(), kafka.Message{Topic: "kiosk.papers", Key: []byte(id)}) != nil {
		out.WriteHeader(http.StatusBadGateway)
	}
}

// Count may well be called once.
func Count(out io.Writer, id string) {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll, BatchSize: 1}
	defer w.Close()
	if err := w.WriteMessages(context.Background(), kafka.Message{Topic: "kiosk.tallies", Key: []byte(id)}); err != nil {
		io.WriteString(out, err.Error())
	}
}
