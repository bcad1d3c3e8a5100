// Different clients with one mapping, and different mappings on different topics.
package main

import (
	"context"
	"errors"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	ctx := context.Background()
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewConsistentCRCHashPartitioner
	crcSarama := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	crcWriter := goodwriter.New("fair.rides")
	crcWriter.Balancer = kafka.CRC32Balancer{}
	javaSarama, javaWriter, javaFranz := goodsarama.New(), goodwriter.New("fair.booths"), goodfranz.New()

	for _, line := range safe.Lines() {
		key := []byte(line.ID)
		safe.Report(errors.Join(
			goodsarama.Send(crcSarama, &sarama.ProducerMessage{Topic: "fair.rides", Key: sarama.ByteEncoder(key), Value: sarama.ByteEncoder(line.Body)}),
			crcWriter.WriteMessages(ctx, kafka.Message{Key: key, Value: line.Body}),
			goodsarama.Send(javaSarama, &sarama.ProducerMessage{Topic: "fair.booths", Key: sarama.ByteEncoder(key), Value: sarama.ByteEncoder(line.Body)}),
			javaWriter.WriteMessages(ctx, kafka.Message{Key: key, Value: line.Body}),
			javaFranz.ProduceSync(ctx, &kgo.Record{Topic: "fair.booths", Key: key, Value: line.Body}).FirstErr(),
		))
	}
}
