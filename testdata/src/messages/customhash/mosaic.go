// Package mosaic places tiles by a hash of its own.
package mosaic

import (
	"context"
	"hash/crc32"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func byChecksum(m kafka.Message, partitions ...int) int { // want "customhash: \\QbyChecksum disagrees with Java's murmur2 (CRC-32): with 12 partitions it puts key \"order-1037\" on partition 11, where Java puts it on 2, and 92% of keys differ. To agree, set Balancer to kafka.Murmur2Balancer{} once the topic is drained or replaced, since that moves keys; to keep the present hash, declare //kafkalint:hash crc32\\E$"
	return partitions[crc32.ChecksumIEEE(m.Key)%uint32(len(partitions))]
}

func Own(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("mosaic.tiles")
	w.Balancer = kafka.BalancerFunc(byChecksum)
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func BuiltIn(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("mosaic.grout")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
