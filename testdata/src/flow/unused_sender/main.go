// A type that only uncalled code makes does not get the producer of one that is in use.
package main

import (
	"context"
	"os"
	"sync"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type till struct{ w *kafka.Writer }

func (t *till) ring(customer string) {
	safe.Report(t.w.WriteMessages(context.Background(), kafka.Message{Key: []byte(customer)}))
}

type doorbell struct{ w *kafka.Writer }

func newDoorbell(w *kafka.Writer) *doorbell { return &doorbell{w} }

func (d *doorbell) ring() { safe.Report(d.w.WriteMessages(context.Background(), kafka.Message{})) }

type scales struct{ w *kafka.Writer }

func newScales(w *kafka.Writer) *scales { return &scales{w} }

func (s *scales) weigh() {
	safe.Report(s.w.WriteMessages(context.Background(), kafka.Message{})) // want "nokey: chandler.orders"
}

func main() {
	t := &till{goodwriter.New("chandler.orders")}
	t.ring(os.Args[1])
	var spare sync.Pool
	spare.Put(t.w)
	newScales(spare.Get().(*kafka.Writer)).weigh()
}
