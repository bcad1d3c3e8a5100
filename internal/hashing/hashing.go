// Package hashing holds the reference partitioners: where each known scheme puts a key.
package hashing

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/kafkalint/kafkalint/internal/model"
)

// Partition returns the partition that the scheme gives the key. The scheme
// must be one of model.Hashes, and partitions must be between 1 and math.MaxInt32.
func Partition(scheme model.Scheme, key []byte, partitions int) int {
	switch scheme {
	case model.Murmur2:
		return Mask(Murmur2(key, KafkaSeed), partitions)
	case model.FNV1a:
		return Abs(FNV1a(key), partitions)
	case model.FNV1aReference:
		return Mask(FNV1a(key), partitions)
	case model.CRC32:
		return Unsigned(crc32.ChecksumIEEE(key), partitions)
	}
	panic("hashing: " + string(scheme) + " does not hash the key")
}

// Mask reduces a hash to a partition as Java does, by clearing the sign bit.
func Mask(hash uint32, partitions int) int { return Unsigned(hash&0x7fffffff, partitions) }

// Abs reduces a hash to the absolute value of its signed remainder.
func Abs(hash uint32, partitions int) int {
	remainder := int32(hash) % int32(partitions)
	return int(max(remainder, -remainder))
}

// Unsigned reduces a hash to its unsigned remainder.
func Unsigned(hash uint32, partitions int) int { return int(hash % uint32(partitions)) }

// KafkaSeed is the seed that Kafka's Java client gives murmur2.
const KafkaSeed = 0x9747b28c

// Murmur2Multiplier is the odd constant by which murmur2 mixes.
const Murmur2Multiplier = 0x5bd1e995

// Murmur2 is the 32-bit MurmurHash2.
func Murmur2(key []byte, seed uint32) uint32 {
	const m = Murmur2Multiplier
	h := seed ^ uint32(len(key))
	for ; len(key) >= 4; key = key[4:] {
		word := binary.LittleEndian.Uint32(key) * m
		h = h*m ^ (word^word>>24)*m
	}
	if len(key) > 0 {
		for i, b := range key {
			h ^= uint32(b) << (8 * i)
		}
		h *= m
	}
	h = (h ^ h>>13) * m
	return h ^ h>>15
}

// FNV1a is the 32-bit FNV-1a hash, without the allocation of package hash/fnv.
func FNV1a(key []byte) uint32 {
	h := uint32(2166136261)
	for _, b := range key {
		h = (h ^ uint32(b)) * 16777619
	}
	return h
}
