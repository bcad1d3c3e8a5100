// Package forsarama has values for Sarama's Producer.Partitioner.
package forsarama

import (
	"errors"
	"hash"
	"hash/crc32"
	"hash/fnv"
	"log"
	"math/rand"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/partitioners/murmur"
)

// All holds the partitioners by name.
var All = map[string]sarama.PartitionerConstructor{
	"hash":           sarama.NewHashPartitioner,
	"reference":      sarama.NewReferenceHashPartitioner,
	"crc":            sarama.NewConsistentCRCHashPartitioner,
	"murmur2":        sarama.NewMurmur2Partitioner,
	"roundrobin":     sarama.NewRoundRobinPartitioner,
	"random":         sarama.NewRandomPartitioner,
	"manual":         sarama.NewManualPartitioner,
	"no options":     sarama.NewCustomPartitioner(),
	"abs first":      sarama.NewCustomPartitioner(sarama.WithAbsFirst(), sarama.WithHashUnsigned()),
	"unsigned crc":   sarama.NewCustomPartitioner(sarama.WithHashUnsigned(), sarama.WithCustomHashFunction(crc32.NewIEEE)),
	"signed crc":     sarama.NewCustomHashPartitioner(crc32.NewIEEE),
	"hasher":         sarama.NewCustomHashPartitioner(murmur.New),
	"masked hasher":  sarama.NewCustomPartitioner(sarama.WithCustomHashFunction(murmur.New), sarama.WithAbsFirst()),
	"positive sum":   sarama.NewCustomHashPartitioner(murmur.NewPositive),
	"shared hasher":  sarama.NewCustomHashPartitioner(func() hash.Hash32 { return oneHasher }),
	"own hasher":     func(string) sarama.Partitioner { return &hashing{hasher: murmur.New(), mu: new(sync.Mutex)} },
	"lock per topic": func(string) sarama.Partitioner { return &hashing{hasher: oneMurmur, mu: new(sync.Mutex)} },
	"one lock":       func(string) sarama.Partitioner { return &hashing{hasher: oneMurmur, mu: &oneLock} },
	"java":           of(careful),
	"inconsistent":   func(string) sarama.Partitioner { return loose{of(careful)("")} },
	"per message":    func(string) sarama.Partitioner { return perMessage{loose{of(careful)("")}} },
	"vip":            of(vip),
	"bytes only":     of(bytesOnly),
	"numbers only":   of(numbersOnly),
	"bypass":         func(topic string) sarama.Partitioner { return bypass{sarama.NewHashPartitioner(topic)} },
	"unknown inner":  func(topic string) sarama.Partitioner { return bypass{byName[os.Getenv("PARTITIONER")](topic)} },
	"by header":      of(byHeader),
	"by field":       of(func(m *sarama.ProducerMessage, n int32) (int32, error) { return m.Partition % n, nil }),
	"by clock": of(func(_ *sarama.ProducerMessage, n int32) (int32, error) {
		return int32(time.Now().UnixNano() % int64(n)), nil
	}),
	"by topic": byTopic,
}

var (
	oneHasher = fnv.New32a()
	oneMurmur = murmur.New()
	oneLock   sync.Mutex
	verbose   = os.Getenv("VERBOSE") != ""
	byName    = map[string]sarama.PartitionerConstructor{"": sarama.NewHashPartitioner}
)

type function func(*sarama.ProducerMessage, int32) (int32, error)

func of(f function) sarama.PartitionerConstructor {
	return func(string) sarama.Partitioner { return f }
}

func (function) RequiresConsistency() bool { return true }

func (f function) Partition(m *sarama.ProducerMessage, n int32) (int32, error) { return f(m, n) }

func careful(m *sarama.ProducerMessage, n int32) (int32, error) {
	if m.Key == nil {
		return rand.Int31n(n), nil
	}
	if m.Key.Length() == 0 {
		return -1, errors.New("empty key")
	}
	key, err := m.Key.Encode()
	if err != nil {
		return -1, err
	}
	if verbose {
		log.Printf("placing %s of %v", key, m)
	}
	log.Println(key)
	return int32(murmur.Java(key, int(n))), nil
}

type loose struct{ sarama.Partitioner }

func (loose) RequiresConsistency() bool { return false }

type perMessage struct{ loose }

func (perMessage) MessageRequiresConsistency(m *sarama.ProducerMessage) bool { return m.Key != nil }

type hashing struct {
	function
	mu     *sync.Mutex
	hasher hash.Hash32
}

func (h *hashing) Partition(m *sarama.ProducerMessage, n int32) (int32, error) {
	key, _ := m.Key.Encode()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.hasher.Reset()
	h.hasher.Write(key)
	return int32(h.hasher.Sum32()<<1>>1) % n, nil
}

func vip(m *sarama.ProducerMessage, n int32) (int32, error) {
	if key, _ := m.Key.Encode(); strings.HasPrefix(string(key), "vip-") {
		return 0, nil
	}
	p, err := sarama.NewMurmur2Partitioner(m.Topic).Partition(m, n-1)
	return 1 + p, err
}

func bytesOnly(m *sarama.ProducerMessage, n int32) (int32, error) {
	h := fnv.New32a()
	h.Write(m.Key.(sarama.ByteEncoder))
	return int32(h.Sum32()) % n, nil
}

func numbersOnly(m *sarama.ProducerMessage, n int32) (int32, error) {
	key, _ := m.Key.Encode()
	id, err := strconv.ParseUint(string(key), 10, 64)
	return int32(id % uint64(n)), err
}

type bypass struct{ sarama.Partitioner }

func (b bypass) Partition(m *sarama.ProducerMessage, n int32) (int32, error) {
	switch chosen := m.Metadata.(type) {
	case int32:
		return chosen, nil
	default:
		return b.Partitioner.Partition(m, n)
	}
}

func byHeader(m *sarama.ProducerMessage, n int32) (int32, error) {
	for _, header := range m.Headers {
		if string(header.Key) == "tenant" {
			return int32(murmur.Java(header.Value, int(n))), nil
		}
	}
	return rand.Int31n(n), nil
}

func byTopic(topic string) sarama.Partitioner {
	if topic == "orders" {
		return sarama.NewMurmur2Partitioner(topic)
	}
	return sarama.NewRoundRobinPartitioner(topic)
}
