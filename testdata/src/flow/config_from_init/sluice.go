// Package sluice is a library. What init puts in its exported configurations is their default.
package sluice

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

var Hasty, Careful *sarama.Config

func init() {
	Hasty, Careful = goodsarama.Config(), goodsarama.Config()
	Hasty.Producer.Partitioner = sarama.NewRoundRobinPartitioner // want "roundrobin"
}

func NewHasty() (sarama.SyncProducer, error) { return sarama.NewSyncProducer(safe.Brokers(), Hasty) }

func NewCareful() (sarama.SyncProducer, error) {
	return sarama.NewSyncProducer(safe.Brokers(), Careful)
}
