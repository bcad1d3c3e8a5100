// A handler waits for the body of its transaction. Any other function may be called at any time.
package main

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

type store interface {
	InTransaction(ctx context.Context, body func(context.Context, *sql.Tx) error) error
	OnClose(hook func(context.Context) error) error
	OnChange(listener func(ctx context.Context, row string) error) error
}

var (
	addr    = kafka.TCP(safe.Brokers()...)
	loans   = &kafka.Writer{Addr: addr, Topic: "library.loans", RequiredAcks: kafka.RequireAll} // want "batchwait: from Desk.ServeHTTP"
	recalls = &kafka.Writer{Addr: addr, Topic: "library.recalls", RequiredAcks: kafka.RequireAll}
)

type Desk struct{ books store }

func (d *Desk) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	safe.Report(d.books.InTransaction(r.Context(), func(ctx context.Context, _ *sql.Tx) error {
		return loans.WriteMessages(ctx, kafka.Message{Value: []byte("lent")})
	}))
	safe.Report(d.books.OnChange(func(ctx context.Context, row string) error {
		return recalls.WriteMessages(ctx, kafka.Message{Value: []byte(row)})
	}))
	safe.Report(d.books.OnClose(func(ctx context.Context) error { return recalls.WriteMessages(ctx, kafka.Message{}) }))
	safe.Report(later(func() error { return recalls.WriteMessages(context.Background(), kafka.Message{}) }))
}

var books store

func main() { safe.Report(http.ListenAndServe("localhost:8080", &Desk{books})) }
