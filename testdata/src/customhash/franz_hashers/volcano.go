// Package volcano passes hashers to franz-go's partitioners.
package volcano

import (
	"bytes"
	"context"
	"errors"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/murmur"
)

func erupt(ctx context.Context, topic string, partitioner kgo.Partitioner, line safe.Line) error {
	client, err := kgo.NewClient(goodfranz.Seeds(), kgo.RecordPartitioner(partitioner))
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func unseeded(key []byte) uint32 { return murmur.Seeded(key, 0) } // want "customhash"

func folded(key []byte, n int) int { // want "customhash"
	return int(murmur.Sum(bytes.ToLower(key))&0x7fffffff) % n
}

func likeJava(key []byte, n int) int { return int(murmur.Sum(key)<<1>>1) % n }

func Erupt(ctx context.Context, line safe.Line) error {
	return errors.Join(
		erupt(ctx, "volcano.tremors", kgo.StickyKeyPartitioner(kgo.KafkaHasher(unseeded)), line),
		erupt(ctx, "volcano.plumes", kgo.UniformBytesPartitioner(1<<16, true, true, folded), line),
		erupt(ctx, "volcano.vents", kgo.StickyKeyPartitioner(kgo.SaramaHasher(murmur.Sum)), line),       // want "customhash"
		erupt(ctx, "volcano.flows", kgo.StickyKeyPartitioner(kgo.SaramaCompatHasher(murmur.Sum)), line), // want "customhash"
		erupt(ctx, "volcano.gases", kgo.StickyKeyPartitioner(kgo.KafkaHasher(murmur.Sum)), line),
		erupt(ctx, "volcano.ashes", kgo.UniformBytesPartitioner(1<<16, true, true, likeJava), line),
	)
}
