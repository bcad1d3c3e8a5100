// Three clients write one topic, each with the hash that it has by default.
package main

import (
	"context"

	"github.com/IBM/sarama"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewHashPartitioner
	older, err := sarama.NewSyncProducer(safe.Brokers(), cfg) // want "mixedhash: bazaar.stalls"
	if err != nil {
		panic(err)
	}
	newer := goodfranz.New()
	native := open()
	for _, line := range safe.Lines() {
		safe.Report(goodsarama.Send(older, &sarama.ProducerMessage{Topic: stalls, Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)}))
		safe.Report(newer.ProduceSync(context.Background(), &kgo.Record{Topic: stalls, Key: []byte(line.ID), Value: line.Body}).FirstErr())
		safe.Report(send(native, line))
	}
}

const stalls = "bazaar.stalls"
