// go-zero's GoSafe starts a goroutine, and its RunSafe does not.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/zeromicro/go-queue/kq"
	"github.com/zeromicro/go-zero/core/threading"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	firings := kq.NewPusher(safe.Brokers(), "kiln.firings", kq.WithBalancer(kafka.Murmur2Balancer{}))
	defer firings.Close()
	glazes := kq.NewPusher(safe.Brokers(), "kiln.glazes", kq.WithBalancer(kafka.Murmur2Balancer{}))
	defer glazes.Close()
	reader := kafka.NewReader(kafka.ReaderConfig{Brokers: safe.Brokers(), Topic: "kiln.pots"})
	for {
		m := safe.Must(reader.ReadMessage(ctx))
		threading.GoSafe(func() { safe.Report(firings.KPush(ctx, string(m.Key), string(m.Value))) }) // want "sendrace: kiln.firings"
		threading.RunSafe(func() { safe.Report(glazes.KPush(ctx, string(m.Key), string(m.Value))) })
	}
}
