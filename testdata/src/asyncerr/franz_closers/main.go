// Producers are closed through a list of io.Closer.
package main

import (
	"context"
	"io"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
)

type hasty struct{ client *kgo.Client }

func (h hasty) Close() error {
	h.client.Close() // want "asyncerr: Flush"
	return nil
}

type careful struct{ client *kgo.Client }

func (c careful) Close() error {
	defer c.client.Close()
	return c.client.Flush(context.Background())
}

func report(_ *kgo.Record, err error) { safe.Report(err) }

func main() {
	first, second := hasty{safe.Must(kgo.NewClient())}, careful{safe.Must(kgo.NewClient())}
	for _, line := range safe.Lines() {
		first.client.Produce(context.Background(), &kgo.Record{Topic: "ferry.cars", Key: []byte(line.ID)}, report)
		second.client.Produce(context.Background(), &kgo.Record{Topic: "ferry.vans", Key: []byte(line.ID)}, report)
	}
	closeAll([]io.Closer{first, second})
}

func closeAll(closers []io.Closer) {
	for _, c := range closers {
		safe.Report(c.Close())
	}
}
