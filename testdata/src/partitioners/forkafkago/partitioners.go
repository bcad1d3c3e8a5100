// Package forkafkago has values for the Balancer of a kafka-go writer.
package forkafkago

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"hash/fnv"
	"math/big"
	"math/rand"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/partitioners/murmur"
)

// All holds the balancers by name.
var All = map[string]kafka.Balancer{
	"hash":           &kafka.Hash{},
	"hash with fnv":  &kafka.Hash{Hasher: fnv.New32a()},
	"reference":      new(kafka.ReferenceHash),
	"crc":            kafka.CRC32Balancer{},
	"consistent crc": &kafka.CRC32Balancer{Consistent: true},
	"murmur2":        kafka.Murmur2Balancer{},
	"roundrobin":     &kafka.RoundRobin{},
	"leastbytes":     &kafka.LeastBytes{},
	"adler":          &kafka.Hash{Hasher: adler32.New()},
	"hasher":         &kafka.Hash{Hasher: murmur.New()},
	"masked hasher":  &kafka.ReferenceHash{Hasher: murmur.New()},
	"delegating":     &delegating{},
	"counted":        &counted{},
	"own crc":        kafka.BalancerFunc(ownCRC),
	"big number":     kafka.BalancerFunc(bigNumber),
	"sha":            kafka.BalancerFunc(sha),
	"signed index":   kafka.BalancerFunc(signedIndex),
	"fixed count":    kafka.BalancerFunc(func(m kafka.Message, _ ...int) int { return murmur.Java(m.Key, 16) }),
	"pooled":         kafka.BalancerFunc(pooled),
	"never reset":    &reusing{hasher: murmur.New(), lock: true},
	"fnv not reset":  &reusing{hasher: fnv.New32a(), lock: true},
	"no lock":        &reusing{hasher: murmur.New(), reset: true},
	"locked":         &reusing{hasher: murmur.New(), reset: true, lock: true},
	"ring":           &ring{},
	"first come":     &firstCome{},
	"counter":        kafka.BalancerFunc(func(_ kafka.Message, p ...int) int { return p[sent.Add(1)%uint64(len(p))] }),
	"random":         kafka.BalancerFunc(func(_ kafka.Message, p ...int) int { return p[rand.Intn(len(p))] }),
	"by value":       kafka.BalancerFunc(func(m kafka.Message, p ...int) int { return murmur.Java(m.Value, len(p)) }),
}

var (
	sent    atomic.Uint64
	hashers = sync.Pool{New: func() any { return murmur.New() }}
)

type delegating struct {
	kafka.Murmur2Balancer
	spread kafka.RoundRobin
}

func (d *delegating) Balance(m kafka.Message, partitions ...int) int {
	if len(m.Key) > 0 {
		return d.Murmur2Balancer.Balance(m, partitions...)
	}
	return d.spread.Balance(m, partitions...)
}

// counted keeps statistics without a lock, which cannot move a key.
type counted struct {
	inner kafka.LeastBytes
	calls int
	last  []byte
}

func (c *counted) Balance(m kafka.Message, partitions ...int) int {
	c.calls, c.last = c.calls+1, m.Key
	return c.inner.Balance(m, partitions...)
}

func ownCRC(m kafka.Message, partitions ...int) int {
	return partitions[int(crc32.Checksum(m.Key, crc32.IEEETable))%len(partitions)]
}

func bigNumber(m kafka.Message, partitions ...int) int {
	var number big.Int
	number.SetBytes(m.Key)
	return int(number.Rem(&number, big.NewInt(int64(len(partitions)))).Int64())
}

func sha(m kafka.Message, partitions ...int) int {
	return partitions[int(sha256.Sum256(m.Key)[0])%len(partitions)]
}

func signedIndex(m kafka.Message, partitions ...int) int {
	return partitions[int(int32(murmur.Kafka(m.Key)))%len(partitions)]
}

func pooled(m kafka.Message, partitions ...int) int {
	h := hashers.Get().(hash.Hash32)
	defer hashers.Put(h)
	h.Reset()
	h.Write(m.Key)
	return int(h.Sum32()&(1<<31-1)) % len(partitions)
}

type reusing struct {
	sync.Mutex
	hasher      hash.Hash32
	lock, reset bool
}

func (r *reusing) Balance(m kafka.Message, partitions ...int) int {
	if r.lock {
		r.Lock()
		defer r.Unlock()
	}
	if r.reset {
		r.hasher.Reset()
	}
	r.hasher.Write(m.Key)
	return int(r.hasher.Sum32()&(1<<31-1)) % len(partitions)
}

// ring is a consistent hash, which is costly to build.
type ring struct {
	mu     sync.Mutex
	count  int
	points []uint32
	owners map[uint32]int
}

func (r *ring) Balance(m kafka.Message, partitions ...int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.count != len(partitions) {
		r.count, r.points, r.owners = len(partitions), nil, map[uint32]int{}
		for _, p := range partitions {
			for replica := range 100 {
				point := crc32.ChecksumIEEE([]byte(fmt.Sprintf("%d#%d", p, replica)))
				r.points, r.owners[point] = append(r.points, point), p
			}
		}
		sort.Slice(r.points, func(i, j int) bool { return r.points[i] < r.points[j] })
	}
	sum := crc32.ChecksumIEEE(m.Key)
	at := sort.Search(len(r.points), func(i int) bool { return r.points[i] >= sum })
	return r.owners[r.points[at%len(r.points)]]
}

// firstCome gives each new key the next partition, and remembers it.
type firstCome struct {
	next     atomic.Int32
	assigned sync.Map
}

func (f *firstCome) Balance(m kafka.Message, partitions ...int) int {
	p, _ := f.assigned.LoadOrStore(string(m.Key), int(f.next.Add(1)))
	return p.(int) % len(partitions)
}
