// Package forfranz has arguments for kgo.RecordPartitioner.
package forfranz

import (
	"bytes"
	"flag"
	"hash/crc32"
	"hash/fnv"
	"hash/maphash"
	"math/rand/v2"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/partitioners/murmur"
)

// All holds the partitioners by name.
var All = map[string]kgo.Partitioner{
	"sticky key":   kgo.StickyKeyPartitioner(nil),
	"uniform":      kgo.UniformBytesPartitioner(1<<16, true, true, nil),
	"uniform bare": kgo.UniformBytesPartitioner(1<<16, true, false, nil),
	"sticky":       kgo.StickyPartitioner(),
	"roundrobin":   kgo.RoundRobinPartitioner(),
	"leastbackup":  kgo.LeastBackupPartitioner(),
	"manual":       kgo.ManualPartitioner(),
	"crc":          kgo.StickyKeyPartitioner(kgo.SaramaHasher(crc32.ChecksumIEEE)),
	"java":         kgo.UniformBytesPartitioner(1<<16, true, true, kgo.KafkaHasher(murmur.Kafka)),
	"unsigned":     kgo.StickyKeyPartitioner(kgo.SaramaHasher(murmur.Kafka)),
	"like sarama":  kgo.StickyKeyPartitioner(kgo.SaramaCompatHasher(fnv1a)),
	"seed 0":       kgo.StickyKeyPartitioner(kgo.KafkaHasher(func(key []byte) uint32 { return murmur.Seeded(key, 0) })),
	"flag seed":    kgo.StickyKeyPartitioner(kgo.KafkaHasher(func(key []byte) uint32 { return murmur.Seeded(key, uint32(seed)) })),
	"init seed":    kgo.StickyKeyPartitioner(kgo.KafkaHasher(func(key []byte) uint32 { return murmur.Seeded(key, seeds["kafka"]) })),
	"flag shards":  kgo.StickyKeyPartitioner(func(key []byte, _ int) int { return int(fnv1a(key)) % *shards }),
	"hashCode":     kgo.StickyKeyPartitioner(hashCode),
	"short tail":   kgo.StickyKeyPartitioner(kgo.KafkaHasher(shortTail)),
	"signed tail":  kgo.StickyKeyPartitioner(kgo.KafkaHasher(signedTail)),
	"long keys":    kgo.StickyKeyPartitioner(func(key []byte, n int) int { return murmur.Java(key[:min(len(key), 48)], n) }),
	"tenant":       kgo.StickyKeyPartitioner(tenant),
	"byte by byte": kgo.StickyKeyPartitioner(byteByByte),
	"by length":    kgo.StickyKeyPartitioner(func(key []byte, n int) int { return len(key) % n }),
	"salted":       kgo.StickyKeyPartitioner(func(key []byte, n int) int { return (murmur.Java(key, n) + rand.IntN(3)) % n }),
	"maphash":      kgo.BasicConsistentPartitioner(seeded),
	"optional":     optional{kgo.ManualPartitioner(), kgo.StickyKeyPartitioner(nil)},
	"endless loop": kgo.StickyKeyPartitioner(endlessLoop),
	"endless heap": kgo.StickyKeyPartitioner(endlessHeap),
	"endless deep": kgo.StickyKeyPartitioner(endlessRecursion),
}

var (
	seed   uint = murmur.KafkaSeed
	seeds       = map[string]uint32{}
	shards      = flag.Int("shards", 4, "how many partitions to use")
)

func init() {
	seeds["kafka"] = murmur.KafkaSeed
}

// Flags lets the command line change the seed.
func Flags(flags *flag.FlagSet) { flags.UintVar(&seed, "seed", seed, "of the hash") }

func fnv1a(key []byte) uint32 {
	h := fnv.New32a()
	h.Write(key)
	return h.Sum32()
}

func hashCode(key []byte, n int) int {
	code := int32(0)
	for _, r := range string(key) {
		code = code<<5 - code + r
	}
	return int(code) % n
}

func shortTail(key []byte) uint32 {
	state, tail := murmur.Words(key, murmur.KafkaSeed)
	if len(tail) == 0 {
		return murmur.Finish(state)
	}
	for i, b := range tail[:min(len(tail), 2)] {
		state ^= uint32(b) << (8 * i)
	}
	return murmur.Finish(state * 0x5bd1e995)
}

func signedTail(key []byte) uint32 {
	state, tail := murmur.Words(key, murmur.KafkaSeed)
	if len(tail) == 0 {
		return murmur.Finish(state)
	}
	for i, b := range tail {
		state ^= uint32(int8(b)) << (8 * i)
	}
	return murmur.Finish(state * 0x5bd1e995)
}

func tenant(key []byte, n int) int {
	name, _, _ := bytes.Cut(key, []byte("/"))
	return murmur.Java(name, n)
}

func byteByByte(key []byte, n int) int {
	if len(key) > 2 && key[0] == 'Q' && key[1] == 'A' && key[2] == '!' {
		return n - 1
	}
	return murmur.Java(key, n)
}

func seeded(string) func(*kgo.Record, int) int {
	var h maphash.Hash
	return func(r *kgo.Record, n int) int {
		h.Reset()
		h.Write(r.Key)
		return int(h.Sum64() % uint64(n))
	}
}

// optional routes by key only the records whose Partition is -1.
type optional struct{ manual, keyed kgo.Partitioner }

type optionalTopic struct {
	kgo.TopicPartitioner
	keyed kgo.TopicPartitioner
}

func (o optional) ForTopic(topic string) kgo.TopicPartitioner {
	return optionalTopic{o.manual.ForTopic(topic), o.keyed.ForTopic(topic)}
}

func (o optionalTopic) Partition(r *kgo.Record, n int) int {
	if r.Partition >= 0 {
		return o.TopicPartitioner.Partition(r, n)
	}
	return o.keyed.Partition(r, n)
}

func endlessLoop(key []byte, n int) (p int) {
	for n > 0 {
		p += len(key)
	}
	return p
}

func endlessHeap(key []byte, n int) int {
	var kept [][]byte
	for n > 0 {
		key = append(key, key...)
		kept = append(kept, key)
	}
	return len(kept)
}

func endlessRecursion(key []byte, n int) int { return endlessRecursion(key, n) + 1 }
