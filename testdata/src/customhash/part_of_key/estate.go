// Package estate has keys of the form "street/number". Advice must not split up a street that a balancer keeps together.
package estate

import (
	"bytes"
	"context"
	"hash/crc32"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func pick(key []byte, partitions []int) int {
	return partitions[crc32.ChecksumIEEE(key)%uint32(len(partitions))]
}

func byStreet(m kafka.Message, partitions ...int) int { // want "customhash: make that part the key"
	street, _, _ := bytes.Cut(m.Key, []byte("/"))
	return pick(street, partitions)
}

func byNumber(m kafka.Message, partitions ...int) int { // want "customhash: make that part the key"
	return pick(m.Key[bytes.LastIndexByte(m.Key, '/')+1:], partitions)
}

func byStart(m kafka.Message, partitions ...int) int { // want "customhash: make that part the key"
	return pick(m.Key[:min(len(m.Key), 6)], partitions)
}

func byEnd(m kafka.Message, partitions ...int) int { // want "customhash: make that part the key"
	return pick(m.Key[max(len(m.Key)-6, 0):], partitions)
}

func byAll(m kafka.Message, partitions ...int) int { // want "customhash: To agree, set Balancer"
	return pick(bytes.ReplaceAll(m.Key, []byte("/"), nil), partitions)
}

func list(ctx context.Context, topic string, balancer func(kafka.Message, ...int) int, line safe.Line) {
	w := goodwriter.New(topic)
	w.Balancer = kafka.BalancerFunc(balancer)
	safe.Report(w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body}))
}

func List(ctx context.Context, line safe.Line) {
	list(ctx, "estate.flats", byStreet, line)
	list(ctx, "estate.barns", byNumber, line)
	list(ctx, "estate.villas", byStart, line)
	list(ctx, "estate.huts", byEnd, line)
	list(ctx, "estate.plots", byAll, line)
}
