// Package orchard tries Sarama's partitioners on keyed and keyless messages.
package orchard

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func open(cfg *sarama.Config) sarama.SyncProducer {
	return safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
}

// An explicit round robin needs no further evidence.
func RoundRobin(body sarama.Encoder) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewRoundRobinPartitioner // want "roundrobin"
	return goodsarama.Send(open(cfg), &sarama.ProducerMessage{Topic: "orchard.rows", Value: body})
}

func RandomKeyed(tree string, body sarama.Encoder) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewRandomPartitioner // want "roundrobin"
	return goodsarama.Send(open(cfg), &sarama.ProducerMessage{Topic: "orchard.trees", Key: sarama.StringEncoder(tree), Value: body})
}

func RandomKeyless(body sarama.Encoder) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewRandomPartitioner
	return goodsarama.Send(open(cfg), &sarama.ProducerMessage{Topic: "orchard.windfalls", Value: body})
}

func Wrapped(tree string, body sarama.Encoder) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = func(topic string) sarama.Partitioner { return sarama.NewRoundRobinPartitioner(topic) } // want "roundrobin"
	return goodsarama.Send(open(cfg), &sarama.ProducerMessage{Topic: "orchard.grafts", Key: sarama.StringEncoder(tree), Value: body})
}

func Overwritten(tree string, body sarama.Encoder) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewRoundRobinPartitioner
	cfg.Producer.Partitioner = sarama.NewReferenceHashPartitioner
	return goodsarama.Send(open(cfg), &sarama.ProducerMessage{Topic: "orchard.crates", Key: sarama.StringEncoder(tree), Value: body})
}
