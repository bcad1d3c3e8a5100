// Package tram chooses its balancer at run time.
package tram

import (
	"context"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func run(ctx context.Context, topic string, balancer kafka.Balancer, line safe.Line) error {
	w := goodwriter.New(topic)
	defer w.Close()
	w.Balancer = balancer
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}

func OptIn(ctx context.Context, line safe.Line) error {
	var balancer kafka.Balancer
	switch os.Getenv("BALANCER") {
	case "round-robin":
		balancer = &kafka.RoundRobin{}
	case "least-bytes":
		balancer = &kafka.LeastBytes{}
	default:
		balancer = &kafka.Hash{}
	}
	return run(ctx, "tram.stops", balancer, line)
}

func ByDefault(ctx context.Context, line safe.Line) error {
	var balancer kafka.Balancer
	switch os.Getenv("BALANCER") {
	case "hash":
		balancer = &kafka.Hash{}
	default:
		balancer = &kafka.LeastBytes{} // want "roundrobin"
	}
	return run(ctx, "tram.routes", balancer, line)
}

func fallback(balancer kafka.Balancer) kafka.Balancer {
	if balancer == nil {
		return &kafka.RoundRobin{} // want "roundrobin"
	}
	return balancer
}

func ByFallback(ctx context.Context, line safe.Line) error {
	return run(ctx, "tram.sheds", fallback(nil), line)
}

func Unknown(ctx context.Context, balancer kafka.Balancer, line safe.Line) error {
	return run(ctx, "tram.drivers", balancer, line)
}
