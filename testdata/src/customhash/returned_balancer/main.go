// A function literal is a balancer by the type in which it is returned.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func byLength() kafka.BalancerFunc {
	return func(m kafka.Message, partitions ...int) int { return partitions[len(m.Key)%len(partitions)] } // want "customhash"
}

func main() {
	writer := goodwriter.New("ropewalk.coils")
	writer.Balancer = byLength()
	for _, line := range safe.Lines() {
		safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID)}))
	}
}
