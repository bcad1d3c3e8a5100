// Package tundra declares its hash, so its balancers are checked against that one.
package tundra

import (
	"context"
	"errors"
	"hash/crc32"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
	"example.com/fixtures/src/safe/murmur"
)

const (
	herds = "tundra.herds" //kafkalint:hash crc32
	packs = "tundra.packs" //kafkalint:hash crc32
)

func ieee(m kafka.Message, partitions ...int) int {
	return partitions[crc32.ChecksumIEEE(m.Key)%uint32(len(partitions))]
}

func likeJava(m kafka.Message, partitions ...int) int { // want "customhash"
	return partitions[int(murmur.Sum(m.Key)&0x7fffffff)%len(partitions)]
}

func Track(ctx context.Context, line safe.Line) error {
	right, wrong := goodwriter.New(herds), goodwriter.New(packs)
	right.Balancer, wrong.Balancer = kafka.BalancerFunc(ieee), kafka.BalancerFunc(likeJava)
	msg := kafka.Message{Key: []byte(line.ID), Value: line.Body}
	return errors.Join(right.WriteMessages(ctx, msg), wrong.WriteMessages(ctx, msg))
}
