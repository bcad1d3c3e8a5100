// Package desert implements franz-go's partitioner interfaces.
package desert

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/murmur"
)

func java(key []byte, n int) int { return int(murmur.Sum(key)&0x7fffffff) % n }

type pinned struct{ prefix string }

func (p pinned) ForTopic(string) kgo.TopicPartitioner { return p }
func (pinned) RequiresConsistency(*kgo.Record) bool   { return true }

func (p pinned) Partition(r *kgo.Record, n int) int { // want "customhash: gold/"
	if strings.HasPrefix(string(r.Key), p.prefix) {
		return 0
	}
	return java(r.Key, n)
}

type plain struct{}

func (p plain) ForTopic(string) kgo.TopicPartitioner { return p }
func (plain) RequiresConsistency(r *kgo.Record) bool { return r.Key != nil }

func (plain) Partition(r *kgo.Record, n int) int {
	if r.Key == nil {
		return rand.IntN(n)
	}
	return java(r.Key, n)
}

func oneBased(r *kgo.Record, n int) int { return java(r.Key, n) + 1 } // want "customhash"

func cross(ctx context.Context, topic string, partitioner kgo.Partitioner, line safe.Line) error {
	client, err := kgo.NewClient(goodfranz.Seeds(), kgo.RecordPartitioner(partitioner))
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: topic, Key: []byte(line.ID), Value: line.Body}).FirstErr()
}

func Cross(ctx context.Context, line safe.Line) error {
	return errors.Join(
		cross(ctx, "desert.caravans", pinned{prefix: "gold/"}, line),
		cross(ctx, "desert.wells", plain{}, line),
		cross(ctx, "desert.dunes", kgo.BasicConsistentPartitioner(func(string) func(*kgo.Record, int) int { return oneBased }), line),
	)
}
