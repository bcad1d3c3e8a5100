// Package levels waits for fewer acknowledgements than all.
package levels

import (
	"context"
	"errors"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/safe/goodwriter"
)

func write(ctx context.Context, topic string, acks kafka.RequiredAcks, line safe.Line) error {
	w := goodwriter.New(topic)
	w.RequiredAcks = acks
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func KafkaGo(ctx context.Context, line safe.Line) error {
	return errors.Join(
		write(ctx, "frost.panes", kafka.RequireNone, line), // want "acks"
		write(ctx, "frost.ferns", kafka.RequireOne, line),  // want "acks"
		write(ctx, "frost.rimes", kafka.RequireAll, line),
	)
}

func SaramaDefault(line safe.Line) error {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.Retry.Max = 0
	cfg.Producer.Partitioner = sarama.NewMurmur2Partitioner
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)) // want "acks"
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "frost.hoars", Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}
