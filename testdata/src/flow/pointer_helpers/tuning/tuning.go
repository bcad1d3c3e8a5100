package tuning

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
)

func Spread(cfg *sarama.Config) {
	producer := &cfg.Producer
	producer.Partitioner = sarama.NewRoundRobinPartitioner // want "roundrobin"
}

func Shuffle(cfg *sarama.Config) { cfg.Producer.Partitioner = sarama.NewRandomPartitioner }

func Hash(slot *sarama.PartitionerConstructor) { *slot = sarama.NewHashPartitioner }

func Preview(cfg sarama.Config) {
	cfg.Producer.Partitioner = sarama.NewRoundRobinPartitioner
	safe.Report(cfg.Validate())
}
