// Package cave partitions with the common hash modules, none of which is murmur2.
package cave

import (
	"context"
	"errors"

	"github.com/cespare/xxhash/v2"
	"github.com/spaolacci/murmur3"
	"github.com/twmb/franz-go/pkg/kgo"
	twmb "github.com/twmb/murmur3"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func byXXHash(key []byte, n int) int { return int(xxhash.Sum64(key) % uint64(n)) } // want "customhash"

func byMurmur3(key []byte, n int) int { // want "customhash"
	return int(murmur3.Sum32WithSeed(key, 0x9747b28c)&0x7fffffff) % n
}

func explore(ctx context.Context, topic string, hasher kgo.PartitionerHasher, line safe.Line) error {
	client, err := kgo.NewClient(goodfranz.Seeds(), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(hasher)))
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func Explore(ctx context.Context, line safe.Line) error {
	return errors.Join(
		explore(ctx, "cave.bats", byXXHash, line),
		explore(ctx, "cave.pools", byMurmur3, line),
		explore(ctx, "cave.shafts", kgo.KafkaHasher(twmb.Sum32), line), // want "customhash"
		explore(ctx, "cave.chambers", nil, line),
	)
}

// Checksum hashes for another purpose than partitioning.
func Checksum(body []byte, buckets uint64) uint64 { return xxhash.Sum64(body) % buckets }
