// Package hashes uses built-in hashes that are not Java's.
package hashes

import (
	"context"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func Sarama(line safe.Line) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewReferenceHashPartitioner
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)) // want "mixedhash"
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "snow.flakes", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}

func Declared(ctx context.Context, line safe.Line) error {
	//kafkalint:hash crc32
	w := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "snow.drifts", Balancer: kafka.CRC32Balancer{}, RequiredAcks: kafka.RequireAll, MaxAttempts: 1}
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func Java(line safe.Line) error {
	return goodsarama.Send(goodsarama.New(), &sarama.ProducerMessage{Topic: "snow.ploughs", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}
