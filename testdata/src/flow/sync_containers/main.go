// Topics and writers are kept in the containers of sync and sync/atomic.
package main

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var (
	replaced atomic.Value
	kept     atomic.Pointer[string]
	writers  sync.Map
)

func redirect() { replaced.Store("lock.metrics") }

func writerFor(topic string) *kafka.Writer {
	if w, ok := writers.Load(topic); ok {
		return w.(*kafka.Writer)
	}
	w, _ := writers.LoadOrStore(topic, goodwriter.New(topic))
	return w.(*kafka.Writer)
}

func main() {
	ctx, writer, name := context.Background(), goodwriter.New(""), "lock.shipments"
	kept.Store(&name)
	replaced.Store("lock.orders")
	redirect()
	for _, line := range safe.Lines() {
		safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: replaced.Load().(string)}))
		safe.Report(writer.WriteMessages(ctx, kafka.Message{Topic: *kept.Load()}))                  // want "nokey: lock.shipments"
		safe.Report(writerFor("lock.payments").WriteMessages(ctx, kafka.Message{Value: line.Body})) // want "nokey: lock.payments"
		safe.Report(writerFor("lock.logs").WriteMessages(ctx, kafka.Message{Value: line.Body}))
	}
}
