// Package glacier gives Sarama a correct murmur2; the reduction decides whether it matches Java.
package glacier

import (
	"errors"
	"hash"
	"hash/crc32"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/safe/murmur"
)

func measure(topic string, constructor sarama.PartitionerConstructor, line safe.Line) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = constructor
	producer, err := sarama.NewSyncProducer(safe.Brokers(), cfg)
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(line.ID), Value: sarama.ByteEncoder(line.Body)})
}

// positive clears the sign bit, after which abs and mask agree.
type positive struct{ hash.Hash32 }

func (p positive) Sum32() uint32 { return p.Hash32.Sum32() & 0x7fffffff }

func newPositive() hash.Hash32 { return positive{murmur.New32()} }

func Measure(line safe.Line) error {
	return errors.Join(
		measure("glacier.depths", sarama.NewCustomPartitioner(sarama.WithCustomHashFunction(murmur.New32)), line),                            // want "customhash"
		measure("glacier.speeds", sarama.NewCustomPartitioner(sarama.WithCustomHashFunction(murmur.New32), sarama.WithHashUnsigned()), line), // want "customhash"
		measure("glacier.cracks", sarama.NewCustomHashPartitioner(crc32.NewIEEE), line),                                                      // want "customhash"
		measure("glacier.cores", sarama.NewCustomPartitioner(sarama.WithCustomHashFunction(murmur.New32), sarama.WithAbsFirst()), line),
		measure("glacier.melts", sarama.NewCustomHashPartitioner(newPositive), line),
		measure("glacier.drifts", sarama.NewCustomPartitioner(), line),
	)
}
