// Package murmur2 stands for a third party's MurmurHash2, in the style of a port from C.
package murmur2

const (
	multiplier = 0x5bd1e995
	shift      = 24
)

// Sum32 returns the hash of data.
func Sum32(data []byte, seed uint32) uint32 {
	h := seed ^ uint32(len(data))
	i := 0
	for ; i+4 <= len(data); i += 4 {
		k := uint32(data[i]) | uint32(data[i+1])<<8 | uint32(data[i+2])<<16 | uint32(data[i+3])<<24
		k *= multiplier
		k ^= k >> shift
		k *= multiplier
		h *= multiplier
		h ^= k
	}
	switch len(data) - i {
	case 3:
		h ^= uint32(data[i+2]) << 16
		fallthrough
	case 2:
		h ^= uint32(data[i+1]) << 8
		fallthrough
	case 1:
		h ^= uint32(data[i])
		h *= multiplier
	}
	h ^= h >> 13
	h *= multiplier
	h ^= h >> 15
	return h
}

// Partition places key as Kafka's Java client does.
func Partition(key []byte, n int) int { return int(Sum32(key, 0x9747b28c)&0x7fffffff) % n }

// Bucket places key in one of n buckets, but not as Java does.
func Bucket(key []byte, n int) int { return int(Sum32(key, 0x9747b28c) % uint32(n)) }
