// Helpers change a config through its pointer, in order; one given a copy changes nothing.
package main

import (
	"errors"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/flow/pointer_helpers/tuning"
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func open(cfg *sarama.Config) sarama.SyncProducer {
	return safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
}

func main() {
	spread, restored, copied := goodsarama.Config(), goodsarama.Config(), goodsarama.Config()
	tuning.Spread(spread)
	tuning.Shuffle(restored)
	tuning.Hash(&restored.Producer.Partitioner)
	tuning.Preview(*copied)

	a, b, c := open(spread), open(restored), open(copied)
	for _, line := range safe.Lines() {
		key, value := sarama.StringEncoder(line.ID), sarama.ByteEncoder(line.Body)
		safe.Report(errors.Join(
			goodsarama.Send(a, &sarama.ProducerMessage{Topic: "piano.strings", Key: key, Value: value}),
			goodsarama.Send(b, &sarama.ProducerMessage{Topic: "piano.hammers", Key: key, Value: value}),
			goodsarama.Send(c, &sarama.ProducerMessage{Topic: "piano.pedals", Key: key, Value: value}),
		))
	}
}
