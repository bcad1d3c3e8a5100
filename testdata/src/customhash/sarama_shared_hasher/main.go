// Sarama partitions each topic in a goroutine of its own, so topics must not share a hasher without a lock.
package main

import (
	"hash"
	"sync"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/safe/murmur"
)

type unlocked struct{ hasher hash.Hash32 }

func (unlocked) RequiresConsistency() bool { return true }

func (p unlocked) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) {
	key, err := msg.Key.Encode()
	p.hasher.Reset()
	p.hasher.Write(key)
	return int32(p.hasher.Sum32()&0x7fffffff) % n, err
}

// No way of installing global can help it.
type global struct{}

var theHasher = murmur.New32()

func (global) RequiresConsistency() bool { return true }

func (global) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) { // want "customhash: shares one hasher"
	return unlocked{theHasher}.Partition(msg, n)
}

type locked struct {
	mu     sync.Mutex
	hasher hash.Hash32
}

func (*locked) RequiresConsistency() bool { return true }

func (p *locked) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) {
	key, err := msg.Key.Encode()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hasher.Reset()
	p.hasher.Write(key)
	return int32(p.hasher.Sum32()&0x7fffffff) % n, err
}

func open(constructor sarama.PartitionerConstructor) sarama.SyncProducer {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = constructor
	return safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
}

func main() {
	hasher := murmur.New32()
	racy := open(func(string) sarama.Partitioner { return unlocked{hasher} }) // want "customhash: shares one hasher"
	apart := open(func(string) sarama.Partitioner { return unlocked{murmur.New32()} })
	racyAnyway := open(func(string) sarama.Partitioner { return global{} })
	shared := &locked{hasher: murmur.New32()}
	sound := open(func(string) sarama.Partitioner { return shared })
	for _, line := range safe.Lines() {
		key, value := sarama.StringEncoder(line.ID), sarama.ByteEncoder(line.Body)
		safe.Report(racy.SendMessages([]*sarama.ProducerMessage{{Topic: "canal.barges", Key: key, Value: value}, {Topic: "canal.locks", Key: key, Value: value}}))
		safe.Report(apart.SendMessages([]*sarama.ProducerMessage{{Topic: "canal.tugs", Key: key, Value: value}, {Topic: "canal.quays", Key: key, Value: value}}))
		safe.Report(racyAnyway.SendMessages([]*sarama.ProducerMessage{{Topic: "canal.punts", Key: key, Value: value}, {Topic: "canal.cuts", Key: key, Value: value}}))
		safe.Report(sound.SendMessages([]*sarama.ProducerMessage{{Topic: "canal.bridges", Key: key, Value: value}, {Topic: "canal.weirs", Key: key, Value: value}}))
	}
}
