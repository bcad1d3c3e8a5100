// Package lighthouse has Sarama partitioners that differ from Java's in one detail each.
package lighthouse

import (
	"math"
	"math/rand/v2"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe/murmur"
)

type consistent struct{}

func (consistent) RequiresConsistency() bool { return true }

func sum(msg *sarama.ProducerMessage) uint32 {
	if msg.Key == nil {
		return rand.Uint32()
	}
	key, _ := msg.Key.Encode()
	return murmur.Sum(key)
}

type masked struct{ consistent }

func (masked) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) {
	return int32(sum(msg)&math.MaxInt32) % n, nil
}

type floorMod struct{ consistent }

func (floorMod) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) { // want "customhash"
	p := int32(sum(msg)) % n
	if p < 0 {
		p += n
	}
	return p, nil
}

// signed returns negative partitions.
type signed struct{ consistent }

func (signed) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) { // want "customhash"
	return int32(sum(msg)) % n, nil
}

// reserved keeps partition 0 free, and divides by zero when there is no other.
type reserved struct{ consistent }

func (reserved) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) { // want "customhash"
	return 1 + int32(sum(msg)&math.MaxInt32)%(n-1), nil
}

// available lets keys move while a partition has no leader.
type available struct{}

func (available) RequiresConsistency() bool { return false }

func (available) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) { // want "customhash"
	return int32(sum(msg)&math.MaxInt32) % n, nil
}

// perMessage is consistent for the messages that have a key.
type perMessage struct{}

func (perMessage) RequiresConsistency() bool                                   { return false }
func (perMessage) MessageRequiresConsistency(msg *sarama.ProducerMessage) bool { return msg.Key != nil }

func (perMessage) Partition(msg *sarama.ProducerMessage, n int32) (int32, error) {
	return int32(sum(msg)&math.MaxInt32) % n, nil
}
