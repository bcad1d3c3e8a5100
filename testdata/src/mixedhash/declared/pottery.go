// Package pottery declares its topics' hashes; even murmur2 can be the wrong one.
package pottery

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

//kafkalint:hash fnv1a
const bowls = "pottery.bowls"

//kafkalint:hash fnv1a-reference
const jugs = "pottery.jugs"

func Franz(ctx context.Context, line safe.Line) error {
	client, err := kgo.NewClient(goodfranz.Seeds()) // want "mixedhash: pottery.bowls"
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: bowls, Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func AsDeclared(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: bowls, Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1}
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func OtherReduction(ctx context.Context, line safe.Line) error {
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: jugs, Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1} // want "mixedhash: pottery.jugs"
	defer w.Close()
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
