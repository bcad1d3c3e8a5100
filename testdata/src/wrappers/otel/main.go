// A tracing wrapper passes its second argument through; its config reconfigures nothing.
package main

import (
	"errors"

	"github.com/IBM/sarama"
	"github.com/dnwe/otelsarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewRandomPartitioner // want "roundrobin"
	random := otelsarama.WrapSyncProducer(cfg, safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg)))
	sound := otelsarama.WrapSyncProducer(sarama.NewConfig(), goodsarama.New())
	for _, line := range safe.Lines() {
		key, value := sarama.StringEncoder(line.ID), sarama.ByteEncoder(line.Body)
		safe.Report(errors.Join(
			goodsarama.Send(random, &sarama.ProducerMessage{Topic: "otter.holts", Key: key, Value: value}),
			goodsarama.Send(sound, &sarama.ProducerMessage{Topic: "otter.orders", Key: key, Value: value}),
			goodsarama.Send(sound, &sarama.ProducerMessage{Topic: "otter.refunds", Value: value}), // want "nokey: otter.refunds"
		))
	}
}
