// Package murmur is MurmurHash2, for the partitioners of the fixtures.
package murmur

import (
	"encoding/binary"
	"hash"
)

// KafkaSeed is the seed of Java's client.
const KafkaSeed = 0x9747b28c

// Sum hashes data as Java's client does.
func Sum(data []byte) uint32 { return Seeded(data, KafkaSeed) }

// Seeded hashes data with any seed.
func Seeded(data []byte, seed uint32) uint32 {
	const m = 0x5bd1e995
	h := seed ^ uint32(len(data))
	for ; len(data) >= 4; data = data[4:] {
		k := binary.LittleEndian.Uint32(data) * m
		h = h*m ^ (k^k>>24)*m
	}
	if len(data) > 0 {
		for i, b := range data {
			h ^= uint32(b) << (8 * i)
		}
		h *= m
	}
	h = (h ^ h>>13) * m
	return h ^ h>>15
}

// New32 returns Sum as a hash.Hash32.
func New32() hash.Hash32 { return new(digest) }

type digest struct{ data []byte }

func (d *digest) Write(p []byte) (int, error) {
	d.data = append(d.data, p...)
	return len(p), nil
}

func (d *digest) Sum(b []byte) []byte { return binary.BigEndian.AppendUint32(b, d.Sum32()) }
func (d *digest) Sum32() uint32       { return Sum(d.data) }
func (d *digest) Reset()              { d.data = d.data[:0] }
func (d *digest) Size() int           { return 4 }
func (d *digest) BlockSize() int      { return 4 }
