// A flag's default, not the switch's, selects the branch that is taken by default.
package main

import (
	"context"
	"errors"
	"flag"
	"strings"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func forGood(name string) kafka.Balancer {
	switch name {
	case "hash":
		return &kafka.Hash{}
	default:
		return &kafka.RoundRobin{}
	}
}

func forIll(name string) kafka.Balancer {
	switch strings.ToLower(name) {
	case "bytes":
		return &kafka.LeastBytes{} // want "roundrobin"
	default:
		return &kafka.Hash{}
	}
}

func main() {
	first, second := flag.String("first", "hash", "a balancer"), flag.String("second", "Bytes", "a balancer")
	flag.Parse()
	a, b := goodwriter.New("darts.throws"), goodwriter.New("darts.legs")
	a.Balancer, b.Balancer = forGood(*first), forIll(*second)
	for _, line := range safe.Lines() {
		msg := kafka.Message{Key: []byte(line.ID), Value: line.Body}
		safe.Report(errors.Join(a.WriteMessages(context.Background(), msg), b.WriteMessages(context.Background(), msg)))
	}
}
