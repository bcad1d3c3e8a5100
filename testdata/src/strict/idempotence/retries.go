// Package retries can duplicate messages where only strict mode minds.
package retries

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func KafkaGoDefault(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "rain.drops", Balancer: kafka.Murmur2Balancer{}, RequiredAcks: kafka.RequireAll} // want "idempotence"
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Lossy(ctx context.Context, line safe.Line) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.DisableIdempotentWrite())) // want "idempotence"
	return client.ProduceSync(ctx, &kgo.Record{Topic: "rain.metrics", Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func Declared(ctx context.Context, line safe.Line) error {
	client := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.DisableIdempotentWrite())) //kafkalint:duplicates-ok
	return client.ProduceSync(ctx, &kgo.Record{Topic: "rain.gauges", Key: []byte(line.ID), Value: line.Body}).FirstErr()
}
