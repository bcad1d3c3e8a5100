// Package declared puts declarations on producers, where they cover every topic.
package declared

import (
	"context"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodsarama"
)

func Unordered(ctx context.Context, line safe.Line) error {
	//kafkalint:unordered
	w := &kafka.Writer{
		Addr:         kafka.TCP(safe.Brokers()...),
		Balancer:     &kafka.RoundRobin{},
		RequiredAcks: kafka.RequireAll,
	}
	return w.WriteMessages(ctx, kafka.Message{Topic: "poker.payments", Value: line.Body}, kafka.Message{Topic: "poker.hands", Key: []byte(line.ID), Value: line.Body})
}

func Ordered(ctx context.Context, topic string, line safe.Line) error {
	client, err := kgo.NewClient(goodfranz.Seeds()) //kafkalint:ordered
	if err != nil {
		return err
	}
	return client.ProduceSync(ctx, &kgo.Record{Topic: topic, Value: line.Body}).FirstErr() // want "nokey"
}

// Tolerating duplicates says nothing about order.
func DuplicatesOK(line safe.Line) error {
	//kafkalint:duplicates-ok
	producer, err := sarama.NewSyncProducer(safe.Brokers(), nil)
	if err != nil {
		return err
	}
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "poker.balances", Value: sarama.ByteEncoder(line.Body)}) // want "nokey: poker.balances"
}

func Hash(ctx context.Context, line safe.Line) error {
	//kafkalint:hash crc32
	client, err := kgo.NewClient(goodfranz.Seeds()) // want "mixedhash"
	if err != nil {
		return err
	}
	return client.ProduceSync(ctx, &kgo.Record{Topic: "poker.chips", Key: []byte(line.ID), Value: line.Body}).FirstErr()
}
