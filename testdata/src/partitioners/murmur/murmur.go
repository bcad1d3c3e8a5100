// Package murmur is a correct MurmurHash2, as a function and as a hash.Hash32.
package murmur

import (
	"encoding/binary"
	"hash"
)

// KafkaSeed is the seed of Kafka's Java client.
const KafkaSeed = 0x9747b28c

const multiplier = 0x5bd1e995

// Kafka hashes the key with Kafka's seed.
func Kafka(key []byte) uint32 { return Seeded(key, KafkaSeed) }

// Java is the partition that Kafka's Java client chooses.
func Java(key []byte, n int) int { return int(Kafka(key)&0x7fffffff) % n }

// Seeded hashes the key.
func Seeded(key []byte, seed uint32) uint32 {
	state, tail := Words(key, seed)
	for i := len(tail) - 1; i >= 0; i-- {
		state ^= uint32(tail[i]) << (i * 8)
	}
	if len(tail) != 0 {
		state *= multiplier
	}
	return Finish(state)
}

// Words mixes the whole words of the key, and returns the bytes left over.
func Words(key []byte, seed uint32) (state uint32, tail []byte) {
	state = seed ^ uint32(len(key))
	for i := range len(key) / 4 {
		word := binary.LittleEndian.Uint32(key[4*i:])
		word *= multiplier
		word ^= word >> 24
		state *= multiplier
		state ^= word * multiplier
	}
	return state, key[len(key)/4*4:]
}

// Finish mixes the state for the last time.
func Finish(state uint32) uint32 {
	state ^= state >> 13
	state *= multiplier
	return state ^ state>>15
}

// Hasher collects a key.
type Hasher struct {
	key  []byte
	mask uint32
}

// New returns a hasher with Kafka's seed.
func New() hash.Hash32 { return &Hasher{mask: 1<<32 - 1} }

// NewPositive returns a hasher that clears the sign bit of its result.
func NewPositive() hash.Hash32 { return &Hasher{mask: 1<<31 - 1} }

func (h *Hasher) Write(more []byte) (int, error) {
	h.key = append(h.key, more...)
	return len(more), nil
}

func (h *Hasher) Sum32() uint32        { return Kafka(h.key) & h.mask }
func (h *Hasher) Sum(to []byte) []byte { return binary.BigEndian.AppendUint32(to, h.Sum32()) }
func (h *Hasher) Reset()               { h.key = nil }
func (h *Hasher) Size() int            { return 4 }
func (h *Hasher) BlockSize() int       { return 1 }
