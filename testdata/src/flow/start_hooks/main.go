// A container calls the constructors, and the hooks that they register finish the writers, as with fx's OnStart.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"go.uber.org/dig"

	"example.com/fixtures/src/safe"
)

type hook struct{ OnStart func() }

type lifecycle struct{ hooks []hook }

func (l *lifecycle) Append(h hook) { l.hooks = append(l.hooks, h) }

type tides struct{ writer *kafka.Writer }

func newTides(l *lifecycle) *tides {
	t := &tides{&kafka.Writer{RequiredAcks: kafka.RequireAll, BatchSize: 1}}
	l.Append(hook{OnStart: func() { t.writer.Addr, t.writer.Topic = kafka.TCP(safe.Brokers()...), "jetty.tides" }})
	return t
}

type winds struct{ writer *kafka.Writer }

func newWinds(l *lifecycle) *winds {
	w := &winds{&kafka.Writer{RequiredAcks: kafka.RequireAll, BatchSize: 1}}
	l.Append(hook{OnStart: func() { w.writer.Addr = kafka.TCP(safe.Brokers()...) }})
	return w
}

func run(l *lifecycle, t *tides, w *winds) {
	for _, h := range l.hooks {
		h.OnStart()
	}
	safe.Report(t.writer.WriteMessages(context.Background(), kafka.Message{Value: []byte("high")}))
	safe.Report(w.writer.WriteMessages(context.Background(), kafka.Message{Value: []byte("west")})) // want "badconfig: [Tt]opic"
}

func main() {
	container := dig.New()
	safe.Report(container.Provide(func() *lifecycle { return &lifecycle{} }))
	safe.Report(container.Provide(newTides))
	safe.Report(container.Provide(newWinds))
	safe.Report(container.Invoke(run))
}
