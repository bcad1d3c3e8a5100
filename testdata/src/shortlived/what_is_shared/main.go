// The message claims a new connection, or the first partition, only if the producer does not share what decides it.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

//kafkalint:unordered
const topic = "ferry.crossings"

var (
	shared = &kafka.RoundRobin{}
	turn   int
)

func next(_ kafka.Message, partitions ...int) int {
	turn++
	return partitions[turn%len(partitions)]
}

func send(w *kafka.Writer, line safe.Line) {
	defer w.Close()
	w.BatchSize, w.RequiredAcks = 1, kafka.RequireAll
	safe.Report(w.WriteMessages(context.Background(), kafka.Message{Topic: topic, Value: line.Body}))
}

func main() {
	addr := kafka.TCP(safe.Brokers()...)
	for _, line := range safe.Lines() {
		send(kafka.NewWriter(kafka.WriterConfig{Brokers: safe.Brokers()}), line)  // want "shortlived: pays for a new connection and goes to the first partition"
		send(&kafka.Writer{Addr: addr, Balancer: &kafka.LeastBytes{}}, line)      // want "shortlived: in a batch of its own and goes to the first partition"
		send(&kafka.Writer{Addr: addr, Balancer: shared}, line)                   // want "shortlived: in a batch of its own, and neither"
		send(&kafka.Writer{Addr: addr, Balancer: kafka.BalancerFunc(next)}, line) // want "shortlived: in a batch of its own, and neither"
	}
}
